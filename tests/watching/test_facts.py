"""Every caption, name, star and route of the gallery, held against a second recorder."""

import ast
import re
from contextlib import suppress
from itertools import pairwise

import pytest

from puzzlelib import stepper, watch, why
from puzzlelib.describe.text import brief, compact
from puzzlelib.pictures import palette
from puzzlelib.pictures.trees.layout import Node
from puzzlelib.pictures.trees.styles import style_at
from puzzlelib.watching.limits import Limits
from puzzlelib.watching.watch import watch_within
from tests.watching.gallery import grids
from tests.watching.gallery.calls import calls
from tests.watching.gallery.mistakes import MISTAKES
from tests.watching.naive import Recorder

# Its thousands of deep copies are slow, and `fewest_first` is a Sudoku too.
each_program = pytest.mark.parametrize("name", [name for name in calls() if name != "sudoku"])


def both(name, grid_at=None):
    """The trace, and each of its calls that ran beside the second recorder's."""
    grids.columns[:] = [0] * grids.SIZE
    trace = watch(*calls()[name])
    grids.columns[:] = [0] * grids.SIZE
    recorder, (function, *args) = (
        Recorder({each.code for each in trace.record.scopes}),
        calls()[name],
    )
    if grid_at is not None:
        args[grid_at] = recorder.logging(args[grid_at])
    assert brief(recorder.run(function, *args)) == brief(trace.value)
    ran = [node for node in trace.calls.pushed() if trace.calls.call(node).cached is None]
    return trace, dict(zip(ran, recorder.calls, strict=True))


def is_written_as(text, value):
    """Whether `text` is the value with whole items left out, or a node's own value."""
    if isinstance(value, set | frozenset):
        return set(words(text)) <= set(words(brief(value)))
    remaining = iter(words(brief(value, 10**5)))
    return all(word in remaining for word in words(re.sub(r"… \d+ more", "", text)))


def words(text):
    return [word for word in re.findall(r"-?[\w.]+", text) if word != "..."]


def arguments_in(sentence, name):
    call = ast.parse(
        re.search(rf"\b{name}\(.*?\)(?= returns| has| yields|\.( |$))", sentence)[0].replace(
            "…", "..."
        )
    )
    return [ast.unparse(each) for each in call.body[0].value.args]


@each_program
def test_captions_give_the_real_arguments_lines_and_results(name):
    trace, naive = both(name)
    animation = stepper(trace, by="call")._animation
    for node, call in list(naive.items())[:40]:
        ours = trace.calls.call(node)
        sentence = animation.draw(animation.step_at(ours.first)).sentence
        shown = arguments_in(sentence, call.name)
        assert len(shown) == len(call.arguments)
        assert all(map(is_written_as, shown, call.arguments)), sentence
        verb = "runs" if ours.scope.is_generator else "calls"
        assert (f"Line {call.asked_at} {verb}" if call.parent else "Call") in sentence
        if ours.last is not None and not ours.scope.is_generator:
            sentence = animation.draw(animation.step_at(ours.last)).sentence
            value = re.search(
                r" returns (.*?)( to line \d+| from [\w.]+)?\.( Each| That|$)", sentence
            )[1]
            assert is_written_as(value, call.result), sentence
            assert "…" in value or value == brief(call.result, shallow=True)


@each_program
def test_each_node_shows_what_it_returned_and_each_star_is_earned(name):
    trace, naive = both(name)
    for node, call in naive.items():
        style = style_at(trace, Node(node, -1, 0), len(trace))
        if style.legend.startswith("added to "):
            assert style.legend.removeprefix("added to ") in call.grew
        elif "yield" in style.legend:
            assert len(call.yielded) > 1 or call.result is not None
            assert style.legend != "yielded to you" or call.yielded[0] in trace.value
        elif style.legend == "returned the result":
            while call:
                assert call.result == trace.value
                call = call.parent
            continue
        if trace.stars.kind == "collected" and not trace.has_star(node):
            assert trace.results.collector[0] not in call.grew
        if not trace.calls.call(node).scope.is_generator:
            plain = {"returned True": True, "returned False": False, "returned None": None}
            if style.legend in plain:
                assert call.result is plain[style.legend]
            else:
                whole = f"→{compact(call.result, 999)}"
                counted = hasattr(call.result, "__len__") and f"→{len(call.result)} item"
                is_cut = "…" in style.result and is_written_as(style.result, call.result)
                assert (
                    is_cut
                    or style.result in (whole, counted, f"{counted}s")
                    or (style.result, call.result) == ("", None)
                )


def value_of(expression, variables):
    return eval(expression, {}, variables)


@each_program
def test_each_name_is_what_the_title_says(name):
    trace, naive = both(name)
    for node, call in list(naive.items())[:60]:
        about, label = trace.naming(trace.calls.call(node).scope).about, trace.label(node)
        if trace.calls.caller(node) is None or "…" in label:
            continue
        if edit := re.fullmatch(
            r"(what is added to|what is taken from|what is written in|the swap in) (.*)", about
        ):
            old, new = (value_of(edit[2], each.variables) for each in (call.parent, call))
            if label == "same":
                assert old == new
            elif edit[1] == "what is added to":
                assert (new[: len(old)], label) == (old, f"+{compact(new[-1])}")
            elif edit[1] == "what is taken from":
                assert [label] == [f"−{each}" for each in old if each not in new]
            elif edit[1] == "the swap in":
                assert label == "↔".join(a for a, b in zip(old, new, strict=True) if a != b)
            else:
                *indexes, written = words(label)
                cell = "it" + "".join(f"[{each}]" for each in indexes)
                assert (
                    str(value_of(cell, {"it": new})) == written != str(value_of(cell, {"it": old}))
                )
        elif (amount := about.removeprefix("the change in ")) != about:
            change = call.variables[amount] - call.parent.variables[amount]
            assert change == int(label.replace("same", "0").replace("−", "-"))
        elif name != "words_in":  # A trie's node is named by its key.
            names = about.removeprefix("the caller's ")
            values = value_of(
                f"[{names}]", call.parents_variables if names != about else call.variables
            )
            assert words(label.rpartition("=")[2]) == words(compact(values, 99)), (about, label)


GRIDS = [
    "flood",
    "islands",
    "word_search",
    "rat",
    "tour",
    "islands_by_xy",
    "solve_maze",
    "route",
    "zero_is_the_mark",
]


@pytest.mark.parametrize("name", GRIDS)
def test_a_route_lies_on_the_cells_that_were_indexed(name, monkeypatch):
    trace, naive = both(name, grid_at=0)
    overlay, drawn = stepper(trace)._animation.panels.data.overlay, []
    monkeypatch.setattr(
        "puzzlelib.widgets.code.overlays.draw_grid", lambda *_, **how: drawn.append(how)
    )
    assert overlay.space.walks
    for node, call in naive.items():
        place = trace.calls.call(node).last
        overlay.draw(place, place, None)
        looked_at = call.cells | (call.parent.cells if call.parent else set())
        route, here = drawn[-1]["route"], drawn[-1]["here"]
        if here in route[-1:] and call.parent and call.parent.parent:
            assert here in looked_at
        if call.children and here:
            assert route[-1] == here
        everywhere = set().union(*(each.cells for each in naive.values())) | {*route[:1]}
        shaded = {cell for cell, fill in drawn[-1]["fills"].items() if fill != palette.SAND}
        assert {*route} <= shaded <= everywhere


@each_program
def test_a_right_program_has_no_finding(name):
    trace = watch(*calls()[name])
    for found in why(trace), why(trace, trace.value):
        assert [each for each in found if each.kind != "repeated work"] == []


def is_call(text, call):
    written = ", ".join(brief(each, shallow=True) for each in call.arguments)
    return re.fullmatch(re.escape(text).replace("…", ".*"), f"{call.name}({written})")


def shows(text, expression, variables):
    """Whether an expression has the value that a sentence gives for it."""
    with suppress(NameError, LookupError):
        value = value_of(expression, variables)
        return is_written_as(text, value) if "…" in text else text == brief(value, shallow=True)


def claims(message, calls, source):
    """Whether the second recorder bears out each sentence that says what a line did."""
    steps = [(*now, *then) for call in calls for now, then in pairwise(call.lines)]
    every = {line for call in calls for line, _ in call.lines}
    one_line = {at for at, x in enumerate(source.splitlines(), 1) if ": return" in x}
    test = r"On line (\d+), `([^`]*)`(?: \(with (.*?`)\))? was (true|false)"
    for line, _, values, outcome in re.findall(test, message):
        seen = re.findall(r"`([^`]+?) = ([^`]*)`", values)
        yield any(
            at == int(line)
            and all(shows(text, name, variables) for name, text in seen)
            and (following == at + (at not in one_line)) == (outcome == "true")
            for at, variables, following, _ in steps
        )
    for line, name, text in re.findall(r"After line (\d+), `([^`]*)` was (.*?)\.(?: |$)", message):
        yield any(at == int(line) and shows(text, name, after) for at, _, _, after in steps)
    called = r"Line (\d+)(?: \(with (.*?`)\))? called `(\w+\([^`]*)`"
    for line, values, text in re.findall(called, message):
        yield any(is_call(text, call) and call.asked_at == int(line) for call in calls)
        seen = re.findall(r"`([^`]+?) = ([^`]*)`", values)
        yield any(
            at == int(line) and all(shows(text, name, variables) for name, text in seen)
            for call in calls
            for at, variables in call.lines
        )
    for text, value, line in re.findall(
        r"`([^`]*)` returned (?!on )([^`]*?)(?: after the loop)? on line (\d+)", message
    ):
        ended = (x for x in calls if is_call(text, x) and x.lines[-1][0] == int(line))
        yield any(shows(value, "it", {"it": call.result}) for call in ended)
    for text, line in re.findall(r"`([^`]*)` returned on line (\d+)", message):
        ended = (x for x in calls if x.lines[-1][0] == int(line))
        yield any(is_call(text, x) or x.name == text for x in ended)
    for results in re.findall(r"Its own calls gave (.*?`)\.", message):
        for text, value in re.findall(r"`(\w+\(.*?\)) = ([^`]*)`", results):
            yield any(is_call(text, x) and shows(value, "it", {"it": x.result}) for x in calls)
    for line, values in re.findall(r"on line (\d+), from `[^`]*` \(with (.*?`)\)", message):
        seen = re.findall(r"`([^`]+?) = ([^`]*)`", values)
        yield any(
            at == int(line) and all(shows(text, name, variables) for name, text in seen)
            for at, variables, _, _ in steps
        )
    for text, line in re.findall(
        r"`([^`]*)` [^`]* undoing that. [^`]* not run line (\d+)", message
    ):
        yield any(is_call(text, x) and int(line) not in dict(x.lines) for x in calls)
    for text in re.findall(r"(?:in|later call|earlier call) `(\w+\([^`]*)`", message):
        yield any(is_call(text, call) for call in calls)
    for line in re.findall(r"line (\d+) (?:never ran|was never true)", message):
        at, is_test = int(line), f"line {line} was never true" in message
        if at in one_line:
            yield (at, at) not in ((now, following) for now, _, following, _ in steps)
        else:
            yield at + is_test not in every
    for line, text in re.findall(r"Line (\d+) raised .*, in `(\w+\([^`]*)`", message):
        yield any(is_call(text, x) and x.lines[-1][0] == int(line) for x in calls)
    for text in re.findall(r"`([^`]*)` while the same call", message):
        yield any(is_call(text, x) and is_call(text, up) for x in calls for up in x.above())
    for name, values in re.findall(r"`(\w+)` goes (.*?), …", message):
        way_down = [x.variables for x in [*calls[-1].above()][::-1] if x.name == calls[-1].name]
        yield values == ", ".join(brief(each[name]) for each in way_down[:4])
    for line, over, text in re.findall(
        r"line (\d+), over `([^`]*)`, went through (.*?)\.", message
    ):
        offered = (
            value_of(f"[*{over}]", variables) for at, variables, _, _ in steps if at == int(line)
        )
        yield any(brief(items, 10**5)[1:].startswith(text) for items in offered)


@pytest.mark.parametrize("name", MISTAKES)
def test_what_a_finding_says_of_a_line_is_so(name):
    right, wrong, _ = MISTAKES[name]
    function, *args = wrong.load()
    trace = watch_within(Limits(20_000, 10), function, args, {})
    codes = {code for each in trace.record.scopes for code in each.reached}
    named = {code for code in codes if code.co_name[0] != "<"}
    recorder = Recorder(named, every_line=True, is_endless=trace.ran_away)
    try:
        recorder.run(*wrong.load())
    except Exception as error:
        assert trace.ran_away or repr(error) == repr(trace.error)
    else:
        assert trace.error is None
    for finding in why(trace, right.result()):
        # The second recorder stops sooner, so the late turn of an endless loop is beyond it.
        said = finding.message if "late turn" in finding.message else finding.in_full
        assert all(claims(said, recorder.calls, wrong.source)), finding
