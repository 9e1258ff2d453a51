"""The Python end of `pages/worker.js`."""

import json
import sys
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile

from puzzlelib import language
from tools.site.inside.stack import guard_the_stack


class _Fetcher:
    """Fetches a large package when it is first imported, and leaves the finding to Python."""

    def __init__(self, names: Iterable[str], fetch: Callable[[str], None]) -> None:
        self._names, self._fetch = set(names), fetch

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._names:
            self._fetch(f"{name}.zip")
            self._names.remove(name)
            sys.path.append(f"/site-packages/{name}.zip")


def start(
    name: str, code: str, later: Iterable[str], fetch: Callable[[str], None]
) -> Callable[[str], str]:
    """Returns what answers a call of one of the module's functions. Both are JSON."""
    guard_the_stack()
    sys.meta_path.insert(0, _Fetcher(later, fetch))
    if code != "en":
        fetch(f"{code}.zip")
        language.LOCALE = Path("/locale")  # The package itself is in a zip, with no catalogues.
        ZipFile(f"/site-packages/{code}.zip").extractall(language.LOCALE)
        language.set_language(code)
    module = import_module(f"{__package__}.{name}")

    def answer(message: str) -> str:
        function, *arguments = json.loads(message)
        return json.dumps(getattr(module, function)(*arguments))

    return answer
