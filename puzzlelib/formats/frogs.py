"""Reading a typed row of frogs."""

import re
import unicodedata
from itertools import groupby

from puzzlelib.describe.text import shorten
from puzzlelib.formats.table import count_up
from puzzlelib.formats.text import QUOTES, SEPARATORS, clean_lines, inside, is_title, separated

GAP = "_"
MOST_FROGS = 100
_NAME = re.compile(r"^\s*[^\W_][\w ]{2,40}[=:]\s*(?=.{3})")  # "start = ..."
_TOO_MANY = f"The row is too long: there may be at most {MOST_FROGS} frogs on a side."


def read_frogs(text: str, rightward: str | None) -> tuple[str, str, str]:
    """The row as a state, the symbol that hops right, and the symbol that hops left."""
    if rightward is not None and not isinstance(rightward, str):
        raise TypeError(f'rightward must be a symbol in quotes, such as "R", not {rightward!r}.')
    line = _the_row(clean_lines(text, "RRR_LLL"))
    if len(line) > 50 * MOST_FROGS:
        raise ValueError(_TOO_MANY)
    stones = _with_gap(_one_case(_stones(line)))
    kinds = list(dict.fromkeys(stone for stone in stones if stone != GAP))
    if not kinds:
        raise ValueError("The row has no frogs. Type it like 'RRR_LLL'.")
    if len(kinds) > 2:
        raise ValueError(
            f"The row has more than two kinds of frog: {shorten(kinds[2], 20)!r}, at position "
            f"{stones.index(kinds[2]) + 1}, is a third. Use two symbols, and _ for the gap."
        )
    if any(stones.count(kind) > MOST_FROGS for kind in kinds):
        raise ValueError(_TOO_MANY)
    right = _hopping_right(stones, kinds, rightward)
    left = next((kind for kind in kinds if kind != right), None)
    if any(len(kind) > 1 for kind in kinds):
        return "".join({GAP: GAP, right: "R"}.get(stone, "L") for stone in stones), "R", "L"
    right = right or ("L" if left == "R" else "R")
    return "".join(stones), right, left or ("R" if right == "L" else "L")


def _the_row(lines: list[str]) -> str:
    lines = [line for line in lines if line.strip(" \t,;")]
    if 1 < len(lines) < 500:
        last = [] if re.fullmatch(r"\W*\w[a-z]+\W*", lines[-1]) else lines[-1:]  # "End" or "RxL"
        lines = lines[inside(lines, _is_title)] or last or lines
    joined = " ".join(lines)
    if len(lines) != 1 and not re.fullmatch(r"([^\[\]]*[=:])?\s*+\[[^\[\]]*\][\s;]*", joined):
        raise ValueError(f"The text has {len(lines)} rows. Give one row: the starting position.")
    return _NAME.sub("", joined)


def _is_title(line: str) -> bool:
    numbers = re.findall(r"[^\s,;|]+", line[: 50 * MOST_FROGS])
    if line.rstrip().endswith(":") or (len(numbers) > 3 and count_up(numbers)):
        return True
    if set(line) & set("_[") or not is_title(line, "", set(), 1):
        return False
    stones = _stones(_NAME.sub("", line[: 50 * MOST_FROGS]))
    gap = _middle(stones) or GAP
    wordy = len(stones) == 3 and (gap == GAP or any(map(str.isalnum, gap)))  # "End", "My own row"
    return wordy or gap not in stones or len(set(stones)) > 3


def _stones(line: str) -> list[str]:
    line = re.sub(r"^[\[({]\s*|\s*[\])}]$", "", line.strip().strip("`").rstrip(";,"))
    line = re.sub(r"\] ?\[", ",", line)  # "[R][ ][L]"
    if set(line) & set(SEPARATORS):
        stones = separated(line.strip(SEPARATORS))
        if len(stones) == 3 and all(len(set(stone)) <= 1 for stone in stones):  # "RRR, _, LLL"
            return [symbol for stone in stones for symbol in stone or GAP]
        return [GAP if stone in ("", "None") else stone for stone in stones]
    line = re.sub(f"[{QUOTES}]", "", line)
    if "->" in line and "<-" in line:
        line = line.replace("->", ">").replace("<-", "<")
    words = line.split()
    if sum(GAP in word and len(set(word)) > 1 for word in words) > 1:
        raise ValueError("The text has more than one position. Give only the starting one.")
    if len(words) <= 2 and GAP not in line:
        return list(line.replace(" ", GAP))
    spelled_out = any(len(set(word.casefold())) > 1 for word in words)
    if len(words) > 2 and spelled_out and len(set("".join(words).casefold()) - {GAP}) > 2:
        return words
    if GAP not in line and len(re.findall(r"\S {2,}(?=\S)", line)) == 1:  # "R R   L L"
        line = re.sub(r"(?<=\S) {2,}(?=\S)", GAP, line)
    return list(line.replace(" ", ""))


def _one_case(stones: list[str]) -> list[str]:
    """Let "Rr_Ll" be two kinds of frog, while "rr_RR" and "rr-RR" stay two kinds as well."""
    if len(set(stones) - {GAP}) <= 2 or _middle(stones):
        return stones
    spelling: dict[str, str] = {}
    return [spelling.setdefault(stone.casefold(), stone) for stone in stones]


def _middle(stones: list[str]) -> str | None:
    """The symbol that stands for the gap where there is no _: the only one between two groups."""
    runs = [stone for stone, _ in groupby(stones)]
    if GAP in stones or len(set(stones)) != 3:
        return None
    if len(runs) == 3 and runs[1].casefold() not in (runs[0].casefold(), runs[2].casefold()):
        return runs[1] if stones.count(runs[1]) == 1 or not runs[1].isalpha() else None
    blanks = set(stones) & set("-.0")
    return blanks.pop() if len(blanks) == 1 else None


def _with_gap(stones: list[str]) -> list[str]:
    middle = _middle(stones)
    stones = [GAP if stone == middle else stone for stone in stones]
    gaps = [place + 1 for place, stone in enumerate(stones) if stone == GAP]
    if not gaps:
        raise ValueError("The row has no gap. Write the empty stone as _, as in 'RRR_LLL'.")
    if len(gaps) > 1:
        raise ValueError(
            f"The row has {'two' if len(gaps) == 2 else len(gaps)} gaps, the first two at "
            f"positions {gaps[0]} and {gaps[1]}. Keep exactly one."
        )
    return stones


def _hopping_right(stones: list[str], kinds: list[str], rightward: str | None) -> str | None:
    """The kind that hops right, or None if every frog hops left."""
    by_arrow = [kind for kind in kinds if _points(kind, "RIGHT|GREATER-THAN")]
    leftward = [kind for kind in kinds if _points(kind, "LEFT|LESS-THAN")]
    if leftward and not by_arrow:
        by_arrow = [kind for kind in kinds if kind not in leftward]
    if by_arrow or leftward:
        if len(kinds) == 2 and len(by_arrow) != 1:
            raise ValueError("Both kinds of arrow point the same way. Use > and <.")
        if rightward is not None and rightward not in by_arrow:
            raise ValueError(f"Arrows show their own direction: leave out rightward={rightward!r}.")
        return by_arrow[0] if by_arrow else None
    if rightward is not None:
        alike = [kind for kind in kinds if kind.casefold() == rightward.casefold()]
        if alike:
            return rightward if rightward in alike else alike[0]
        if len(kinds) == 1:
            return None
        raise ValueError(f"rightward={rightward!r} is not in the row. Its frogs are {kinds}.")
    gap = stones.index(GAP)
    before, after = set(stones[:gap]), set(stones[gap + 1 :])
    if len(before) > 1 or len(after) > 1 or before == after:
        raise ValueError(
            "This is not a starting position, so it does not show which frogs hop right. "
            f'Say which, for example with rightward="{kinds[0]}".'
        )
    return stones[0] if before else None


def _points(symbol: str, way: str) -> bool:
    """Whether a symbol is an arrow that points this way, going by its name in Unicode."""
    return any(re.search(way, unicodedata.name(character, "")) for character in symbol)
