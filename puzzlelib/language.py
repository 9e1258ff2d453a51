"""The language that the library speaks, from the gettext catalogues in `locale/`.

A message is a whole sentence with named fields, and is its own key. One that a catalogue lacks,
or marks as fuzzy, is said in English.
"""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, reduce
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Any

LOCALE = Path(__file__).with_name("locale")
_current = "en"


def languages() -> list[str]:
    return ["en", *sorted(folder.name for folder in LOCALE.iterdir() if folder.is_dir())]


def language() -> str:
    return _current


def set_language(code: str) -> None:
    """From now on, give messages, captions and legends in another language.

    code: "zh" for Simplified Chinese, or "en" for English, which is the default.
    """
    global _current
    if code not in languages():
        known = commas(map(repr, languages()))
        raise ValueError(
            tr("There is no language {code!r}. Choose from {known}.", code=code, known=known)
        )
    catalogue(code)  # Read it now, and not in the time that some check allows.
    _current = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _current
    set_language(code)
    try:
        yield
    finally:
        set_language(before)


@cache
def catalogue(code: str, files: str = "*.po") -> NullTranslations:
    """The translations in some of a language's files. They are read as written, never compiled."""
    found = NullTranslations()
    for path in sorted((LOCALE / code).glob(files)):
        import polib  # English has no files, and need not wait for this.

        one: Any = GNUTranslations(io.BytesIO(polib.pofile(str(path)).to_binary()))
        # gettext compiles its plural rule as "<string>", which would count as a learner's code.
        one.plural.__code__ = one.plural.__code__.replace(co_filename=__file__)
        found.add_fallback(one)
    return found


def tr(message: str, /, **fields: object) -> str:
    """Translate a message, and fill in its fields if any are given."""
    said = catalogue(_current).gettext(message) if message else ""
    return said.format(**fields) if fields else said


def trn(one: str, many: str, n: int, /, **fields: object) -> str:
    """`tr` for a message whose form depends on the number `n`, which is also a field.

    >>> trn("{n} move", "{n:,} moves", 1), trn("{n} move", "{n:,} moves", 1500)
    ('1 move', '1,500 moves')
    """
    return catalogue(_current).ngettext(one, many, n).format(n=n, **fields)


def N_(message: str) -> str:
    """Mark a message in a table, which `tr` will translate when it is used."""
    return message


def sentences(*each: str) -> str:
    """Sentences one after another, leaving out those that are empty."""
    said = [sentence for sentence in each if sentence] or [""]
    # Translators: two sentences in a row.
    return reduce(lambda first, then: tr("{first} {then}", first=first, then=then), said)


def commas(items: Iterable[object]) -> str:
    # Translators: what stands between the items of a list.
    return tr(", ").join(map(str, items))


def listed(items: Iterable[object]) -> str:
    """
    >>> listed([1]), listed([1, 2]), listed([1, 2, 3])
    ('1', '1 and 2', '1, 2 and 3')
    """
    *most, last = map(str, items)
    return tr("{most} and {last}", most=commas(most), last=last) if most else last
