"""Guesses at a mistake that any answer can make, from its error or from trying it again."""

import inspect
import linecache
import re
from collections.abc import Iterable, Iterator, Set
from contextlib import ExitStack, suppress
from traceback import walk_tb
from types import CodeType, FunctionType
from typing import Any

from puzzlelib.exercises.judge import Exercise, Run, Verdict, attempt, limits_for, runs
from puzzlelib.watching.limits import is_learners

_IMPORTS = {
    "math": "comb factorial inf prod",
    "collections": "Counter defaultdict deque",
    "itertools": "combinations pairwise permutations",
    "functools": "cache lru_cache reduce",
    "copy": "deepcopy",
}
_NOT_A_SET = "{} is meant as an empty set, but it makes a dict. Write set()."


def general_guess(exercise: Exercise, verdict: Verdict, run: Run) -> str | None:
    return _from_error(run) or _from_memory(exercise, verdict, run)


def _from_error(run: Run) -> str | None:
    error = run.error
    if isinstance(run.expected, Set) and isinstance(run.got, dict) and not run.got:
        return _NOT_A_SET
    if isinstance(error, UnboundLocalError):
        return _unbound(error)
    if isinstance(error, NameError):
        for module, names in _IMPORTS.items():
            if error.name == module != "copy":
                return f"`import {module}` is missing, or its cell has not been run."
            if error.name in names.split():
                return f"`from {module} import {error.name}` is missing, or has not been run."
    if isinstance(error, TypeError) and _is_unhashable_for_a_cache(run.answer, error):
        return (
            "a function under @cache is given a list, a set or a dict, which it cannot keep. "
            "Put @cache on a helper inside your function, and pass that only the state."
        )
    if isinstance(error, TypeError) and str(_error_of_hashing([])) in str(error):
        return "a list is used as a state or as a mark. A set can hold a tuple, but not a list."
    if isinstance(error, AttributeError) and error.name:
        if error.obj == {} and isinstance(error.obj, dict) and hasattr(set, error.name):
            return _NOT_A_SET
        if error.name in ("start", "children", "is_goal") and isinstance(error.obj, str | tuple):
            return f"a state is used where the puzzle is needed. Only the puzzle has .{error.name}."
    return None


def _is_unhashable_for_a_cache(answer: Any, error: TypeError) -> bool:
    if not any(str(_error_of_hashing(kind())) in str(error) for kind in (list, set, dict)):
        return False
    *_, (frame, line) = walk_tb(error.__traceback__)
    if not is_learners(frame.f_code.co_filename):
        return hasattr(answer, "cache_info")
    called = re.findall(r"(\w+)\(", linecache.getline(frame.f_code.co_filename, line))
    names = frame.f_globals | dict(frame.f_locals)
    return any(hasattr(names.get(name), "cache_info") for name in called)


def _error_of_hashing(value: Any) -> BaseException | None:
    return limits_for(1).run(lambda: hash(value))[1]


def _unbound(error: UnboundLocalError) -> str | None:
    link = error.__traceback__
    while link and link.tb_next:
        link = link.tb_next
    if link is None or not is_learners(link.tb_frame.f_code.co_filename):
        return None
    code = link.tb_frame.f_code
    name = str(error).split("'")[1]
    for outer, _ in walk_tb(error.__traceback__):
        if code in outer.f_code.co_consts and name in outer.f_locals:
            return (
                f"the helper means the outer function's `{name}`, but assigning to it makes a new "
                f"variable. Begin the helper with `nonlocal {name}`, or have it return its result."
            )
    return f"`{name}` is used in {code.co_name} before it has been given a value there."


def _from_memory(exercise: Exercise, verdict: Verdict, run: Run) -> str | None:
    """Whether the failure comes from something that an earlier call left behind."""
    if run.limit:
        return None

    def emptied(stores: Iterable[Any]) -> tuple[bool, bool]:
        """Whether the case passes if these start empty, and whether the answer fills them."""
        with ExitStack() as undo:
            for store in stores:
                undo.callback(store.extend if type(store) is list else store.update, store.copy())
                undo.callback(store.clear)
                store.clear()
            again = attempt(exercise, run.answer, run.case, exercise.most_lines)
            return not again.fault, any(stores)

    # A global that a run does not fill may be a table of constants. A default argument is not.
    defaults = [id(x) for each in functions_of(run.answer) for x in each.__defaults__ or ()]
    lasting = lasting_collections(run.answer)
    filled = {name: x for name, x in lasting if id(x) in defaults or emptied([x])[1]}
    if filled and emptied(filled.values())[0]:
        return (
            f"`{next(iter(filled))}` remembers earlier calls. A variable outside the function is "
            "made only once, and so is a default argument. Make a new one inside, for each search."
        )
    passed_before = verdict.cases[: min(verdict.passed, 20)]
    if any(each.fault for each in runs(exercise, run.answer, passed_before)):
        return (
            "something outside the function remembers earlier calls: a case that passed "
            "fails when it is tried again. Start from nothing in each call."
        )
    return None


def functions_of(answer: Any) -> list[FunctionType]:
    """The answer, and the learner's other functions that it names."""
    found = [answer] if inspect.isfunction(answer) else []
    for function in found:
        names = (name for code in with_inner(function.__code__) for name in code.co_names)
        named = [function.__globals__.get(name) for name in names]
        with suppress(ValueError):  # a cell that is still empty
            named += [cell.cell_contents for cell in function.__closure__ or ()]
        for owner in filter(inspect.isclass, list(named)):
            named += vars(owner).values()
        for other in filter(inspect.isfunction, named):
            if other not in found and is_learners(other.__code__.co_filename):
                found.append(other)
    return found


def with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_inner(constant)


def lasting_collections(answer: Any) -> Iterator[tuple[str, Any]]:
    """The lists, sets and dicts that outlive a call: default arguments, and globals."""
    for function in functions_of(answer):
        names = (name for code in with_inner(function.__code__) for name in code.co_names)
        values = {name: function.__globals__.get(name) for name in names}
        values |= {
            name: each.default for name, each in inspect.signature(function).parameters.items()
        }
        yield from (
            pair for pair in values.items() if type(pair[1]) in (list, set, dict) and pair[1]
        )
