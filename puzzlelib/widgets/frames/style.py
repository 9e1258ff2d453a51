"""The style sheet that live widgets and saved pages share."""

from importlib.resources import files

from puzzlelib.pictures.palette import IN_THE_DARK

LAYOUT = files(__package__).joinpath("frame.css").read_text(encoding="utf-8")


def dark_colours(within: str) -> str:
    """Rules that swap the palette inside the selector `within`."""
    variables = ";".join(f"--c{light[1:]}:{dark}" for light, dark in IN_THE_DARK.items())
    return f"{within}{{{variables}}}" + "".join(
        f'{within} [{paint}="{light}"]{{{paint}:{dark}}}'
        for light, dark in IN_THE_DARK.items()
        for paint in ("fill", "stroke")
    )
