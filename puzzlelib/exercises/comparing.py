"""Whether two results are the same, whatever collections they come in."""

from collections import Counter
from collections.abc import Mapping, Set
from typing import Any

from puzzlelib.describe.contents import contents, is_collection
from puzzlelib.describe.text import brief
from puzzlelib.language import sentences, tr, trn


def is_unchanged(before: Any, after: Any) -> bool:
    """Whether a copy still has the same contents, in the same kinds of collection."""
    return contents(before) == contents(after) and _kinds(before) == _kinds(after)


def _kinds(value: Any) -> Counter[type]:
    if isinstance(value, Mapping):
        value = list(value.values())
    return sum(map(_kinds, value), Counter([type(value)])) if is_collection(value) else Counter()


def difference(got: Any, expected: Any) -> str | None:
    """How `got` differs from `expected`, as a sentence; None if it does not."""
    if isinstance(expected, Set):
        return difference_in_any_order(got, expected)
    if contents(got) == contents(expected):
        return None
    if is_collection(expected) and not difference_in_any_order(got, expected):
        if isinstance(got, Set):
            return tr("The order matters here, and a set has none.")
        return tr("The result has the right items, in the wrong order.")
    return tr("It returned None.") if got is None else tr("The result is wrong.")


def difference_in_any_order(got: Any, expected: Any) -> str | None:
    """The same, for collections whose order does not matter. Repeats do."""
    if not is_collection(expected):
        return difference(got, expected)
    if not is_collection(got):
        return (
            tr("It returned None.") if got is None else tr("The result should be a list or a set.")
        )
    have, want = Counter(map(contents, got)), Counter(map(contents, expected))
    if have == want:
        return None
    if extra := [item for item in got if contents(item) not in want]:
        return tr("{item} should not be in the result.", item=brief(min(extra, key=repr)))
    if missing := [item for item in expected if contents(item) not in have]:
        return tr("{item} is missing from the result.", item=brief(min(missing, key=repr)))
    item = min((item for item in got if have[contents(item)] != want[contents(item)]), key=repr)
    return tr(
        "{item} should be in the result {times}, and not {n}.",
        item=brief(item),
        times=trn("{n} time", "{n:,} times", want[contents(item)]),
        n=have[contents(item)],
    )


def same_groups(got: Any, expected: Any) -> bool | str:
    """Neither the order of the groups matters, nor the order inside one."""
    if not (is_collection(got) and all(map(is_collection, got))):
        return difference_in_any_order(got, expected) or True
    groups = [tuple(sorted(each)) if isinstance(each, tuple) else sorted(each) for each in got]
    if not (said := difference_in_any_order(groups, [type(x)(sorted(x)) for x in expected])):
        return True
    is_sorted = [*map(list, groups)] == [*map(list, got)]
    return said if is_sorted else sentences(said, tr("(Each is sorted before it is compared.)"))
