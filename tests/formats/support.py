import re

import pytest

from puzzlelib import Pipes
from tests.support import PIPES

CLASSIC = Pipes.example().grid


PLAIN = PIPES["typed"][0]["text"]


def assert_refused(parse, text, *values, **options):
    """The message must hold these values in this order. A number matches only a whole number."""
    parts = [rf"(?<![\d,]){v:,}(?!,?\d)" if isinstance(v, int) else re.escape(v) for v in values]
    with pytest.raises(ValueError, match=".*".join(parts)):
        parse(text, **options)


def short(value):
    return value[:24] if isinstance(value, str) else None
