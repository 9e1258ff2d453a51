"""Reading a typed row of frogs."""

import re
import unicodedata
from itertools import groupby, pairwise

from puzzlelib.describe.text import shorten
from puzzlelib.formats.text import QUOTES, SEPARATOR, SEPARATORS, clean_lines, is_empty
from puzzlelib.language import N_, listed, tr

GAP = "_"
MOST_FROGS = 100
_NAME = re.compile(r"^\s*[^\W_][\w ]{2,40}[=:]\s*(?=.{3})")  # "start = ..."
_GAP_NAMES = {"0", "x", "X", "O", "gap", "empty", "blank", "space", "空"}
_TOO_MANY = N_("The row is too long: there may be at most {n} frogs on a side.")


def read_frogs(text: str, rightward: str | None) -> tuple[str, str, str]:
    """The row as a state, the symbol that hops right, and the symbol that hops left."""
    if rightward is not None and not isinstance(rightward, str):
        said = N_('rightward must be a symbol in quotes, such as "R", not {value!r}.')
        raise TypeError(tr(said, value=rightward))
    lines = [line for line in clean_lines(text, "RRR_LLL") if not is_empty(line)]
    if sum(map(len, lines)) > 500 * MOST_FROGS:
        raise ValueError(tr(_TOO_MANY, n=MOST_FROGS))
    rows = [line for line in lines if not _is_title(line)] or lines
    if len(rows) != 1:
        raise ValueError(
            tr("The text has {n} rows. Give one row: the starting position.", n=len(rows))
        )
    stones = _stones(rows[0])
    kinds = _kinds(stones)
    if len(stones) == 3 and GAP not in text and any(re.match(r"[3-9]|\d\d", k) for k in kinds):
        raise ValueError(
            tr("These numbers may count the frogs. For that, write it like Frogs(3, 4).")
        )
    right = _hopping_right(stones, kinds, rightward)
    left = next((kind for kind in kinds if kind != right), None)
    if any(len(kind) > 1 for kind in kinds):
        return "".join({GAP: GAP, right: "R"}.get(stone, "L") for stone in stones), "R", "L"
    right = right or ("L" if left == "R" else "R")
    return "".join(stones), right, left or ("R" if right == "L" else "L")


def _is_title(line: str) -> bool:
    """A line is a row, perhaps with a mistake, if it has a gap or like frogs side by side."""
    stones = _stones(line)
    gapped = GAP in line or (stones.count(GAP) == 1 and len(set(stones)) == 3)
    alike = any(one == two and one.isalnum() for one, two in pairwise(stones))
    worded = re.search("[a-z]{2}", line) or (len(set(stones)) > 1 and not alike)
    return line.endswith(":") or (bool(worded) and not gapped)


def _stones(line: str) -> list[str]:
    line = re.sub(r"\] ?\[", ",", _NAME.sub("", line))  # "[R][ ][L]"
    line = re.sub(f"[{QUOTES}`]", "", line).strip(SEPARATORS + " ")
    line = re.sub(r"^[\[({] *|[\])}]$", "", line).replace("->", ">").replace("<-", "<")
    if GAP not in line and len(re.findall(r"\S  +(?=\S)", line)) == 1:  # "R R   L L"
        line = re.sub(r"(?<=[^\s,;|])  +(?=[^\s,;|])", " _ ", line)
    words = line.split()
    if SEPARATOR.search(line):
        stones = [part.strip().replace("None", "") or GAP for part in SEPARATOR.split(line)]
    elif len(words) < 3 and GAP not in line:  # A lone space is the gap.
        stones = list(line.strip().replace(" ", GAP))
    else:
        stones = list("".join(words)) if len(words) < 3 else words
    if len(stones) == 3 and all(len(set(stone)) == 1 for stone in stones):  # "RRR _ LLL"
        stones = list("".join(stones))
    if len(set(stones) - {GAP}) > 2 and not _middle(stones):  # "Rr_Ll", but not "rr_RR"
        spelling: dict[str, str] = {}
        stones = [spelling.setdefault(stone.casefold(), stone) for stone in stones]
    middle = _middle(stones)
    return [GAP if stone == middle else stone for stone in stones]


def _middle(stones: list[str]) -> str | None:
    """The symbol that stands for the gap where there is no _: the only one between two groups."""
    if GAP in stones or len(set(stones)) != 3:
        return None
    runs = [stone for stone, _ in groupby(stones)]
    if len(runs) > 3:
        return next((blank for blank in "-.0" if blank in stones), None)
    if len(stones) == 3 and re.search(r"\w", runs[1]) and runs[1] not in _GAP_NAMES:
        return None  # Any three words would pass for a row.
    return None if runs[1].casefold() in (runs[0].casefold(), runs[2].casefold()) else runs[1]


def _kinds(stones: list[str]) -> list[str]:
    """The one or two kinds of frog in a row that has exactly one gap."""
    gaps = [place for place, stone in enumerate(stones, 1) if stone == GAP]
    kinds = list(dict.fromkeys(stone for stone in stones if stone != GAP))
    if not gaps or not kinds:
        raise ValueError(tr("The row needs frogs and a gap. Write the gap as _, as in 'RRR_LLL'."))
    if len(gaps) > 1:
        raise ValueError(
            tr("The row has gaps at positions {places}. Keep only one.", places=listed(gaps[:2]))
        )
    if len(kinds) > 2:
        said = N_(
            "The row has more than two kinds of frog: {symbol!r}, at position "
            "{n}, is a third. Use two symbols, and _ for the gap."
        )
        raise ValueError(tr(said, symbol=shorten(kinds[2], 20), n=stones.index(kinds[2]) + 1))
    if any(GAP in kind for kind in kinds):
        raise ValueError(tr("The text has more than one position. Give only the starting one."))
    if any(stones.count(kind) > MOST_FROGS for kind in kinds):
        raise ValueError(tr(_TOO_MANY, n=MOST_FROGS))
    return kinds


def _hopping_right(stones: list[str], kinds: list[str], rightward: str | None) -> str | None:
    """The kind that hops right, or None if every frog hops left."""
    by_arrow = [kind for kind in kinds if _points(kind, "RIGHT|GREATER-THAN")]
    leftward = [kind for kind in kinds if _points(kind, "LEFT|LESS-THAN")]
    if leftward and not by_arrow:
        by_arrow = [kind for kind in kinds if kind not in leftward]
    if by_arrow or leftward:
        if len(kinds) == 2 and len(by_arrow) != 1:
            raise ValueError(tr("Both kinds of arrow point the same way. Use > and <."))
        if rightward is not None and rightward not in by_arrow:
            raise ValueError(tr("Arrows show their own direction: leave out rightward=."))
        return by_arrow[0] if by_arrow else None
    if rightward is not None:
        alike = [kind for kind in kinds if kind.casefold() == rightward.casefold()]
        if alike:
            return rightward if rightward in alike else alike[0]
        if len(kinds) == 1:
            return None
        said = N_("rightward={value!r} is not in the row. Its frogs are {kinds}.")
        raise ValueError(tr(said, value=rightward, kinds=kinds))
    gap = stones.index(GAP)
    before, after = set(stones[:gap]), set(stones[gap + 1 :])
    if len(before) > 1 or len(after) > 1 or before == after:
        said = N_(
            "This is not a starting position, so it does not show which frogs hop right. "
            'Say which, for example with rightward="{symbol}".'
        )
        raise ValueError(tr(said, symbol=kinds[0]))
    return stones[0] if before else None


def _points(symbol: str, way: str) -> bool:
    """Whether a symbol is an arrow that points this way, going by its name in Unicode."""
    return any(re.search(way, unicodedata.name(character, "")) for character in symbol)
