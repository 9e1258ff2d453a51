"""Naming the mistake behind a failure: from its error, by trying it again, or by its results."""

import inspect
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from traceback import walk_tb
from types import CodeType
from typing import Any

from puzzlelib.describe.contents import contents, is_collection
from puzzlelib.exercises.inspection import accepts, edited
from puzzlelib.exercises.judge import Case, Exercise, Run, Verdict, attempt, limits_for, runs
from puzzlelib.exercises.sandbox import Flaw, memory_measured, silence
from puzzlelib.language import tr
from puzzlelib.watching.limits import is_learners

_LINES_A_CASE, _LINES_IN_ALL, _MOST_CASES = 20_000, 80_000, 300  # for gathering evidence
_IMPORTS = {
    "math": "comb factorial inf prod",
    "collections": "Counter defaultdict deque",
    "itertools": "combinations pairwise permutations",
    "functools": "cache lru_cache reduce",
    "copy": "deepcopy",
}


def guess(exercise: Exercise, verdict: Verdict) -> str | None:
    """A sentence on the likely cause, or None."""
    run = verdict.run
    if run is None or run.error and not accepts(run.answer, run.args):
        return None
    if isinstance(run.error, Flaw) and run.error.guess:
        return run.error.guess
    with silence(), memory_measured():
        own: str | None = None
        if exercise.guess:
            own, _ = limits_for(exercise.most_lines).run(partial(exercise.guess, run))
        if run.limit != "time":  # To run it again would only make the learner wait.
            if general := _from_error(run) or _from_memory(exercise, verdict, run):
                return general
            own = own or _known_mistake(exercise, verdict, run)
    # The lessons' words are whole sentences. An instructor's are not ours to translate.
    return own and (tr(own) if exercise.lesson else tr("Perhaps {words}", words=own))


def _from_error(run: Run) -> str | None:
    error, name = run.error, getattr(run.error, "name", None) or ""
    obj = error.obj if isinstance(error, AttributeError) else run.got
    needs_a_set = hasattr(set, name) if error else isinstance(run.expected, Set)
    if needs_a_set and isinstance(obj, dict) and not obj:
        return tr("{} is meant as an empty set, but it makes a dict. Write set().")
    items = run.got if type(run.got) is list else [run.got]
    if method := next(filter(inspect.isbuiltin, items), None):
        return tr("`{name}` is named, but not called. Write `{name}()`.", name=method.__name__)
    if isinstance(error, UnboundLocalError):
        return _unbound(error)
    for module, names in _IMPORTS.items() if isinstance(error, NameError) else ():
        if name == module != "copy" or name in names.split():
            line = f"import {name}" if name == module else f"from {module} import {name}"
            return tr("`{line}` is missing, or its cell has not been run.", line=line)
    if isinstance(error, TypeError) and re.search("unhashable type: '(list|set|dict)'", str(error)):
        return tr(
            "A list, a set or a dict is used as a state or a mark, or is given to a function under "
            "@cache. Use a tuple in its place, or cache a helper that is given only the state."
        )
    if name in ("start", "children", "is_goal") and isinstance(obj, str | tuple):
        return tr("A state is used in place of the puzzle. Only the puzzle has .{name}.", name=name)
    return None


def _unbound(error: UnboundLocalError) -> str | None:
    *outer, last = (frame for frame, _ in walk_tb(error.__traceback__))
    if not (quoted := re.search("'(.+)'", str(error))) or not is_learners(last.f_code.co_filename):
        return None
    if any(last.f_code in each.f_code.co_consts and quoted[1] in each.f_locals for each in outer):
        return tr(
            "The helper means the outer function's `{name}`, but assigning to it makes a new "
            "variable. Begin the helper with `nonlocal {name}`, or have it return its result.",
            name=quoted[1],
        )
    return tr("`{name}` is used before it has been given a value.", name=quoted[1])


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

    lasting = _lasting_collections(run.answer)
    # A global that a run does not fill may be a table of constants. A default argument is not.
    filled = {name: x for name, x, is_default in lasting if is_default or emptied([x])[1]}
    if filled and emptied(filled.values())[0]:
        return tr(
            "`{name}` remembers earlier calls. A variable outside the function is made only once, "
            "and so is a default argument. Make a new one inside, for each search.",
            name=next(iter(filled)),
        )
    passed_before = verdict.cases[: min(verdict.passed, 20)]
    if any(each.fault for each in runs(exercise, run.answer, passed_before)):
        return tr(
            "Something outside the function remembers earlier calls: a case that passed "
            "fails when it is tried again. Start from nothing in each call."
        )
    return None


def _lasting_collections(answer: Any) -> Iterator[tuple[str, Any, bool]]:
    """The globals and default arguments that hold items, in the answer and in what it names."""
    for function in (functions := [answer] if inspect.isfunction(answer) else []):
        named = {name: function.__globals__.get(name) for name in _names(function.__code__)}
        parameters = inspect.signature(function).parameters
        named |= {name: each.default for name, each in parameters.items()}
        for name, value in named.items():
            if type(value) in (list, set, dict) and value:
                yield name, value, name in parameters
        with suppress(ValueError):  # a cell that is still empty
            named |= inspect.getclosurevars(function).nonlocals
        for other in filter(inspect.isfunction, named.values()):
            if other not in functions and is_learners(other.__code__.co_filename):
                functions.append(other)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _names(inner)


def wrong_programs(exercise: Exercise) -> list[tuple[str, Any]]:
    """Each known mistake's words, with a function that makes it."""
    return [
        (words, edited(exercise.reference, each) if isinstance(each, Mapping) else each)
        for words, programs in exercise.mistakes.items()
        for each in (programs if isinstance(programs, list) else [programs])
    ]


def _known_mistake(exercise: Exercise, verdict: Verdict, run: Run) -> str | None:
    """The one known mistake whose results are the answer's, on this case and on many others."""
    first = _outcome(exercise, run)
    suspects = [
        (words, program)
        for words, program in wrong_programs(exercise)
        if _outcome(exercise, attempt(exercise, program, run.case, exercise.most_lines)) == first
    ]
    if not suspects:
        return None
    stride = len(verdict.cases) // _MOST_CASES + 1
    seen: list[tuple[Case, Any]] = [
        (case, None) for case in verdict.cases[: verdict.passed : stride]
    ]
    later = list(_later_runs(exercise, run, verdict.cases[verdict.passed :: stride]))
    seen += [(each.case, _outcome(exercise, each)) for each in later]
    outcomes = {first, *(outcome for _, outcome in seen)}
    if len(outcomes) < 2 or not verdict.passed and all(each.error for each in [run, *later]):
        return None  # Many mistakes crash every time, or give one result for everything.
    matches = {
        words
        for words, program in suspects
        if all(
            _outcome(exercise, attempt(exercise, program, case, _LINES_A_CASE)) == outcome
            for case, outcome in seen
        )
    }
    return matches.pop() if len(matches) == 1 else None


def _later_runs(exercise: Exercise, failed: Run, cases: Sequence[Case]) -> Iterator[Run]:
    """Runs on the cases after the first, which is the one that failed."""
    if failed.limit == "memory":
        return
    spent = 0
    for run in islice(runs(exercise, failed.answer, cases, _LINES_A_CASE), 1, None):
        if run.limit == "time" or spent > _LINES_IN_ALL:
            return
        spent += _LINES_A_CASE if _is_endless(run) else run.lines
        yield run


def _is_endless(run: Run) -> bool:
    """Recursion through `sum` or `all` meets Python's limit on depth before it meets ours."""
    return bool(run.limit) or isinstance(run.error, RecursionError)


def _outcome(exercise: Exercise, run: Run) -> Any:
    """What two programs with one mistake have in common, whatever their style. None is right."""
    if not run.fault:
        return None
    if run.error:
        return "endless" if _is_endless(run) else type(run.error)
    held, trouble = limits_for(_LINES_A_CASE).run(lambda: contents(run.got))
    if trouble:
        return type(run.got)
    if is_collection(run.got) and _ignores_order(exercise, run):
        return frozenset(Counter(held).items())
    return (held,)


def _ignores_order(exercise: Exercise, run: Run) -> bool:
    if not is_collection(run.expected):
        return False
    backwards = replace(run, got=list(run.expected)[::-1])
    return limits_for(_LINES_A_CASE).run(lambda: exercise.fault(backwards)) == (None, None)
