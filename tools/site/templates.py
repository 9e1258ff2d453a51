"""The site's templates, which are filled in the language that the library speaks."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from puzzlelib.language import N_, catalogue, language, tr

PAGES = Path(__file__).parent / "pages"
# Translators: the name of this language, in this language.
_OWN_NAME = N_("English")
templates = Environment(
    loader=FileSystemLoader(PAGES),
    autoescape=True,
    undefined=StrictUndefined,
    extensions=["jinja2.ext.i18n"],
)
templates.install_gettext_callables(tr, None, newstyle=True)
templates.policies["ext.i18n.trimmed"] = True


def edition(code: str) -> str:
    """The folder of a language's pages, from the site's root."""
    return "" if code == "en" else f"{code}/"


def write_page(site: Path, name: str, template: str, editions: list[str], /, **values) -> None:
    """In a template, `home` leads to the page's own edition, and `root` to what all share."""
    here = edition(language()) + name
    root = "../" * here.count("/")
    twins = [
        (code, catalogue(code).gettext(_OWN_NAME), root + edition(code) + name)
        for code in editions
        if code != language()
    ]
    values |= {"root": root, "home": "../" * name.count("/"), "twins": twins}
    page = templates.get_template(template).render(values, language=language())
    (site / here).parent.mkdir(parents=True, exist_ok=True)
    (site / here).write_text(page, encoding="utf-8")
