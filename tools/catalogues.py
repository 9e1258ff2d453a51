"""Bring the gettext catalogues up to date with the English, and list what is still to translate.

Name a language that has no folder yet to begin it.
"""

import argparse
import io
import tomllib
from collections.abc import Iterator
from pathlib import Path

from babel import localedata
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from puzzlelib.course.notebooks import lessons, linked_pages, read
from puzzlelib.course.translation import passages, texts
from puzzlelib.language import LOCALE, languages
from tools.lessons import ROOT, aims

PACKAGE = LOCALE.parent
SITE = ROOT / "tools" / "site"
_KEYWORDS = {"tr": None, "N_": None, "trn": (1, 2), "gettext": None, "_": None}
_READERS = {".py": "python", ".html": "jinja2.ext:babel_extract"}


def sources() -> dict[str, list[Path]]:
    """Each catalogue's name, with the files whose words it holds."""
    found: dict[str, list[Path]] = {}
    for path in sorted(PACKAGE.rglob("*.py")):
        found.setdefault(Path(path.relative_to(PACKAGE).parts[0]).stem, []).append(path)
    found["site"] = sorted(path for path in SITE.rglob("*") if path.suffix in _READERS)
    found["site"] += [SITE / "pages" / "try" / "examples.toml", ROOT / "README.md"]
    pages = [*lessons(), *linked_pages(), SITE / "lab" / "welcome.md"]
    return found | {f"lessons/{path.stem}": [path] for path in pages}


def _messages(path: Path) -> Iterator[tuple[str | tuple[str, str], list[str]]]:
    if path.suffix == ".ipynb":
        yield from ((text, []) for text in texts(read(path)))
    elif path.name == "README.md":
        yield from ((aim, []) for aim in aims().values())
    elif path.suffix == ".toml":
        for example in tomllib.loads(path.read_text(encoding="utf-8")).values():
            yield example["title"], []
            yield from [(example["code"], [])] if "  # " in example["code"] else []
    elif path.suffix == ".md":
        yield from ((text, []) for text in passages(path.read_text(encoding="utf-8")))
    else:
        options = {"trimmed": "true", "silent": "false"}
        found = extract_from_file(_READERS[path.suffix], path, _KEYWORDS, ["Translators:"], options)
        yield from ((message, comments) for _, message, comments, _ in found)


def updated(code: str, name: str) -> Catalog:
    """A catalogue as it should be now. A message that has changed keeps its old text, as fuzzy."""
    english = Catalog()
    for path in sources()[name]:
        where = [] if name.startswith("lessons/") else [(path.name, None)]
        for message, comments in _messages(path):
            english.add(message, locations=where, auto_comments=comments)
    catalogue = stored(code, name)
    known = {message.id for message in catalogue}
    catalogue.update(english, update_creation_date=False)
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}  # Babel takes any % for a field.
        if message.id not in known and any(forms(message.string)):  # Babel compares no plurals.
            message.flags.add("fuzzy")
    return catalogue


def stored(code: str, name: str) -> Catalog:
    path = LOCALE / code / f"{name}.po"
    if not path.exists():
        return Catalog(code, name, "", "puzzlelib", "", fuzzy=False, **_NO_NAMES)
    return read_po(io.BytesIO(path.read_bytes()), locale=code)


_NO_NAMES = {"msgid_bugs_address": " ", "last_translator": " ", "language_team": " "}


def save(code: str, name: str, catalogue: Catalog) -> None:
    path = LOCALE / code / f"{name}.po"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        # Not `include_previous`: Babel wraps the old English into lines that nothing can read.
        write_po(file, catalogue, width=0, ignore_obsolete=True)


def stale(catalogue: Catalog) -> list[Message]:
    """The messages that are said in English, since they are new or have changed."""
    return [each for each in catalogue if each.id and (each.fuzzy or not all(forms(each.string)))]


def forms(text: str | tuple[str, ...] | None) -> tuple[str, ...]:
    """A message has several forms if it depends on a number."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.catalogues", description=__doc__)
    parser.add_argument("codes", metavar="LANGUAGE", nargs="*", default=languages()[1:])
    count = 0
    for code in parser.parse_args().codes:
        if not (code.isalpha() and localedata.exists(code)):
            parser.error(f"{code!r} is no language's code. Give one such as de, fr or zh.")
        for name in sources():
            if len(catalogue := updated(code, name)):
                save(code, name, catalogue)
            for message in stale(catalogue):
                count += 1
                print(f"{code}/{name}.po: {forms(message.id)[0][:70]!r}")
    print(f"{count} to translate." if count else "Nothing is stale.")
    return bool(count)


if __name__ == "__main__":
    raise SystemExit(main())
