"""The site's templates. They hold all of its own words that are not said by Python."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

PAGES = Path(__file__).parent / "pages"
templates = Environment(loader=FileSystemLoader(PAGES), autoescape=True, undefined=StrictUndefined)


def write_page(site: Path, name: str, template: str, /, **values: object) -> None:
    page = templates.get_template(template).render(values, root="../" * name.count("/"))
    (site / name).write_text(page, encoding="utf-8")
