"""What one line did at one moment, in a sentence. Findings are mostly made of these."""

import ast
from collections.abc import Iterable, Iterator
from itertools import dropwhile, takewhile

from puzzlelib.describe.text import brief, shorten
from puzzlelib.language import N_, commas, sentences, tr
from puzzlelib.watching.findings.run import Run, key
from puzzlelib.watching.heap import Unknown
from puzzlelib.watching.record import UNSET
from puzzlelib.watching.source import called_name, heading, is_read, lines_of, names_in

_MOST_TURNS = 4
NOTHING = "return", "continue", "break", "None", "False", "0", "[]", "-1"


def code(node: ast.AST) -> str:
    return shorten(ast.unparse(node), 80)


def values(run: Run, place: int, until: int, also: Iterable[str] = ()) -> str:
    """The short values that a line names: `node.left` and `maze[r][c]` rather than their wholes.

    One that has changed by the moment `until` is left out, since the line may have read it later.
    """
    is_own = run.record.nodes[until] == run.record.nodes[place]
    later = run.record.variables(until if is_own else place)
    parts = [*heading(run.statement(place)), *(ast.parse(name, mode="eval").body for name in also)]
    hidden = {name for x in parts if type(x) is ast.comprehension for name in names_in(x.target)}
    hidden |= {x.arg for x in parts if type(x) is ast.arg}
    skipped, written = list[ast.AST](x.func for x in parts if isinstance(x, ast.Call)), {}
    for part in parts:  # A part comes before those inside it.
        if is_read(part) or isinstance(part, ast.Subscript):
            is_plain = ast.Call not in map(type, ast.walk(part)) and part not in skipped
            is_plain &= hidden.isdisjoint(names_in(part)) and code(part) != "self"
            is_plain = is_plain and not _wraps(run, place, part)
            value = run.record.evaluate(ast.unparse(part), place) if is_plain else UNSET
            if not isinstance(value, Unknown) and len(text := brief(value, 99, shallow=True)) <= 30:
                last = run.record.evaluate(ast.unparse(part), until, later)
                if brief(last, 99, shallow=True) == text:
                    written[part] = f"`{code(part)} = {text}`"
            if part in written or (part in skipped and type(part) is ast.Subscript):
                skipped.append(getattr(part, "value", part))
    in_order = sorted(written, key=lambda x: (getattr(x, "lineno", 0), getattr(x, "col_offset", 0)))
    return commas([*dict.fromkeys(written[part] for part in in_order)][:7])


def _wraps(run: Run, place: int, part: ast.AST) -> bool:
    """A test of the bounds mostly keeps a line from reading at an index that is below 0."""
    indexes = (x.slice for x in ast.walk(part) if type(x) is ast.Subscript and names_in(x.slice))
    return any(run.record.evaluate(f"{ast.unparse(x)} < 0", place) is True for x in indexes)


def quoted(run: Run, place: int, node: ast.expr) -> str:
    """A piece of a line, with the values that the line names."""
    text = shorten(run.record.call(place).scope.source.quote(node), 120)
    seen = values(run, place, run.after(place) or place)
    return tr("`{code}` (with {values})", code=text, values=seen) if seen else f"`{text}`"


def step(run: Run, place: int) -> str:
    statement, after = run.statement(place), run.after(place)
    match statement:
        case ast.If() | ast.While():
            said = {
                True: N_("On line {line}, {test} was true."),
                False: N_("On line {line}, {test} was false."),
                None: N_("Line {line} tested {test}."),
            }[outcome(run, place)]
            said = tr(said, line=statement.lineno, test=quoted(run, place, statement.test))
            return sentences(said, _helper(run, place))
        case ast.For() if statement.body[0].lineno not in lines_of(statement.iter):
            taken = [run.record.evaluate(code(statement.target), x[0]) for x in turns(run, place)]
            said = N_("The loop on line {line}, over `{over}`, went through {items}.")
            said = said if taken else N_("The loop on line {line}, over `{over}`, had no turns.")
            return run.say(place, said, over=code(statement.iter), items=brief(taken, 60)[1:-1])
        case (
            ast.Assign(targets=[target])
            | ast.AugAssign(target=target)
            | ast.Expr(ast.Call(ast.Attribute(target)))
        ) if after:
            value = run.record.evaluate(ast.unparse(target), after)
            is_change = type(statement) is not ast.Expr or type(value) in (list, set, dict)
            if is_change and not isinstance(value, Unknown):
                said = N_("After line {line}, `{name}` was {value}.")
                if type(statement) is ast.Expr and key(
                    run.record.evaluate(code(target), place)
                ) == key(value):
                    said = N_("Line {line}, `{code}`, left `{name}` as it was: {value}.")
                name = run.record.call(place).scope.source.quote(target)
                return run.say(
                    place,
                    said,
                    name=name,
                    value=brief(value, 40, shallow=True),
                    code=code(statement),
                )
        case ast.Break():
            return run.say(place, N_("The `break` on line {line} ended the loop."))
    return ""


def outcome(run: Run, place: int) -> bool | None:
    """Whether a test was true. With its body on the same line, only a `return` shows that."""
    test, after, call = run.statement(place), run.after(place), run.record.call(place)
    if after is None or not isinstance(test, ast.If | ast.While):
        return None
    if test.body[0].lineno not in lines_of(test.test):
        return run.line(after) in inside(test)
    if not isinstance(test.body[-1], ast.Return):
        return None
    if after != call.last or run.statement(after) is not test:
        return False
    # A function also gives None when it ends on a test that was false.
    is_followed = test in getattr(call.scope.source.tree, "body", [])[:-1]
    return True if is_followed or call.result is not None else None


def _helper(run: Run, place: int) -> str:
    name, line = run.record.helpers.get(place, ("", 0))
    is_named = name in (
        called_name(x) for x in heading(run.statement(place)) if type(x) is ast.Call
    )
    return tr("`{name}` returned on line {line}.", name=name, line=line) if is_named else ""


def passed_over(run: Run, place: int) -> str:
    """An `elif` that was not tested, since the test above it was true."""
    match run.statement(place), run.after(place):
        case ast.If(orelse=[ast.If() as other]) as test, int(after):
            if other.col_offset == test.col_offset and run.line(after) in inside(test):
                said = N_("Line {line} was true, so the `elif` on line {other} was not tested.")
                return run.say(place, said, other=other.lineno)
    return ""


def inside(statement: ast.If | ast.For | ast.While) -> range:
    return range(statement.body[0].lineno, lines_of(statement.body[-1]).stop)


def turns(run: Run, place: int, loop: ast.stmt | None = None) -> list[list[int]]:
    """The moments in each turn of a loop that is under way: by default, the one at `place`."""
    loop, found = loop or run.statement(place), list[list[int]]([[]])
    assert isinstance(loop, ast.For | ast.While)
    lines = range(loop.lineno, inside(loop).stop)
    while run.record.event(place) != "call" and run.line(run.record.earlier[place]) in lines:
        place = run.record.earlier[place]
    for later in takewhile(lambda at: run.line(at) in lines, run.onward(place)):
        if run.line(later) == loop.lineno or run.line(later) not in inside(loop):
            found.append([])
        if run.line(later) in inside(loop) and not run.record.events[later]:
            found[-1].append(later)
    return [turn for turn in found if turn]


def outline(run: Run, places: list[int]) -> list[int]:
    """Some moments of a call, with each loop cut down to the turn that ran the most lines."""
    if not (loops := run.those(places, ast.For | ast.While)):
        return last_of_each(run, places)
    loop, start = run.statement(loops[0]), places.index(loops[0])
    assert isinstance(loop, ast.For | ast.While)
    every, lines = turns(run, loops[0])[:_MOST_TURNS], range(loop.lineno, inside(loop).stop)
    if isinstance(loop, ast.While):  # In its first turn, the present item is also the start.
        every = every[1:] or every
    turn = max(every[::-1], key=lambda each: len({*map(run.line, each)}), default=[])
    rest = [*dropwhile(lambda place: run.line(place) in lines, places[start + 1 :])]
    head = loops[:1] if isinstance(loop, ast.For) or not turn else []
    turn = [at for at in turn if run.statement(at) is not loop]
    return [*last_of_each(run, places[:start]), *head, *outline(run, turn), *outline(run, rest)]


def goes_both_ways(run: Run, place: int) -> bool:
    """Whether a line such as `total += x` has a counterpart such as `total -= x`."""
    line, changes = run.statement(place), run.record.call(place).scope.source.nodes(ast.AugAssign)
    alike = (
        x for x in changes if type(line) is ast.AugAssign and code(x.target) == code(line.target)
    )
    return len({type(each.op) for each in alike}) > 1


def gives_up(test: ast.If) -> bool:
    return code(test.body[0]).removeprefix("return ") in NOTHING


def never_true(run: Run) -> Iterator[tuple[ast.If, list[int]]]:
    for test, places in run.ran(ast.If):
        is_inline = test.body[0].lineno in lines_of(test.test) and not run.trace.filled
        if run.never_ran(run.record.call(places[0]).scope, inside(test)) or (
            is_inline and all(outcome(run, place) is False for place in places)
        ):
            yield test, places


def way_to(run: Run, place: int) -> list[str]:
    """The loop that a line is in, with its turn's last test and sum; or else two tests."""
    before, line = run.before(place), run.line(place)
    loop = [x for x in run.those(before, ast.For) if line in lines_of(run.statement(x))[1:]][-1:]
    tests = last_of_each(run, run.those((at for at in before if [at] > loop), ast.If))
    grown = run.those((at for at in before if loop and [at] > loop), ast.AugAssign)[-1:]
    return [step(run, at) for at in [*loop, *tests[len(loop) - 2 :], *grown]]


def of_visit(run: Run, visit: int) -> list[str]:
    """What the lines of one turn of a loop over a stack did."""
    head = run.calls.loop and run.calls.loop.lines.start
    turn = outline(run, [*takewhile(lambda at: run.line(at) != head, run.own(visit))])
    return [*filter(None, (step(run, at) for at in turn))]


def last_of_each(run: Run, places: list[int]) -> list[int]:
    return sorted({run.statement(place): place for place in places}.values())


def made(run: Run, place: int) -> str:
    """Which line made the call that is running at a moment."""
    if not (first := (call := run.record.call(place)).first):
        return ""
    if f"{call.name}(" not in ast.unparse(run.statement(run.record.earlier[first])):
        return ""  # It only read a generator, or came here through another function.
    asked, said = run.record.earlier[first], N_("Line {asker} called `{call}`.")
    # A call makes sense only beside the numbers that its caller had in the same places.
    old, new = (run.record.call(at).arguments for at in (asked, place))
    moved = (
        name for name in old if type(old[name]) is int and old[name] != new.get(name, old[name])
    )
    if seen := values(run, asked, first, moved):
        said = N_("Line {asker} (with {values}) called `{call}`.")
    return run.say(place, said, asker=run.line(asked), values=seen)


def returned(run: Run, node: int) -> str:
    call, value = run.trace.calls.call(node), run.trace.returned(node)
    if call.last is None or call.cached is not None or call.name == "<lambda>":
        return ""
    said, last, how = N_("`{call}` returned {value} on line {line}."), run.statement(call.last), ""
    if isinstance(value, Unknown) or not call.scope.source.returns_a_value():
        said = N_("`{call}` returned on line {line}.") if isinstance(last, ast.Return) else ""
    elif isinstance(last, ast.For | ast.While) and run.line(call.last) not in inside(last):
        said = N_("`{call}` returned {value} after the loop on line {line}.")
    elif ast.Return not in map(type, ast.walk(last)):
        said = N_("`{call}` returned {value} after line {line}.")
    elif isinstance(last, ast.Return) and last.value and names_in(last.value)[1:]:
        said = N_("`{call}` returned {value} on line {line}, from {code}.")
        how = quoted(run, run.record.earlier[call.last], last.value)
    said = run.say(call.last, said, value=brief(value, 40, shallow=True), code=how)
    has_yielded = (call.first < at < call.last for at in run.record.notes)
    if call.scope.is_generator and not any(has_yielded):
        return sentences(said, run.say(call.last, N_("`{call}` yielded nothing.")))
    return said
