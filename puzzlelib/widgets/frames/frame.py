"""One step of an animation or a game: a sentence over columns, which wrap on a narrow screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from puzzlelib.pictures import svg
from puzzlelib.pictures.palette import IN_THE_DARK, PAPER
from puzzlelib.pictures.svg import TEXT, Box, Picture, escape, lang

WIDTH, COLUMN, TALL, GAP = 940, 466, 480, 6
WHOLE_COLUMN = Box(0.5, 0.5, COLUMN - 1, TALL - 1)
_BANNER, _MARGIN = 46, 8
LAYOUT = files(__package__).joinpath("frame.css").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Frame:
    word: str  # what the banner calls this kind of step; with none, there is no banner
    sentence: str
    colour: str
    columns: Sequence[Picture]

    def html(self, moving: bool = False) -> str:
        """For a page that has the style sheet. With `moving`, the latest move is animated."""
        return f"<div>{self.banner()}{self.sheet(moving)}</div>"

    def sheet(self, moving: bool) -> str:
        columns = "".join(
            f'<div class="puzzlelib-column"><div class="puzzlelib-table" '
            f'style="--across:{each.width:g}">{each.svg(on_paper=False)}</div></div>'
            for each in self.columns
        )
        classes = "puzzlelib-sheet puzzlelib-moving" if moving else "puzzlelib-sheet"
        return f'<div class="{classes}">{columns}</div>'

    def banner(self) -> str:
        if not self.word:
            return ""
        return (
            f'<div {lang()}class="puzzlelib-banner" role="status">'
            f'<b style="background:var(--c{self.colour[1:]},{self.colour})">{escape(self.word)}</b>'
            f"<span>{escape(self.sentence)}</span></div>"
        )

    def picture(self) -> Picture:
        """The same as one still."""
        width = sum(each.width + GAP for each in self.columns) - GAP + 2 * _MARGIN
        parts, x, top = [], float(_MARGIN), _MARGIN
        if self.word:
            lines = len(svg.wrap(self.sentence, width - 120, 14, 4))
            top += max(_BANNER - _MARGIN, 18 * lines + 4)
            parts += [
                svg.rect(Box(_MARGIN, top / 2 - 14, 92, 28), self.colour, radius=14),
                svg.text(_MARGIN + 46, top / 2 + 4.5, self.word, TEXT, PAPER, "middle", bold=True),
                svg.paragraph(Box(112, top / 2 - 9.3 * lines, width - 120, 74), self.sentence),
            ]
        for each in self.columns:
            parts.append(svg.moved(each.body, x, top))
            x += each.width + GAP
        height = top + max(each.height for each in self.columns) + _MARGIN
        return Picture("".join(parts), width, height, self.sentence)


def column(body: str, alt: str, width: float = COLUMN) -> Picture:
    return Picture(body, width, TALL, alt)


def dark_colours(within: str) -> str:
    """Rules that swap the palette inside the selector `within`."""
    variables = ";".join(f"--c{light[1:]}:{dark}" for light, dark in IN_THE_DARK.items())
    return f"{within}{{{variables}}}" + "".join(
        f'{within} [{paint}="{light}"]{{{paint}:{dark}}}'
        for light, dark in IN_THE_DARK.items()
        for paint in ("fill", "stroke")
    )
