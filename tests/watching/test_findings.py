import copy
import inspect
import re
from functools import cache
from itertools import permutations

import pytest

from puzzlelib import Frogs, record, stepper, watch, why
from puzzlelib.puzzles.pipes import Inlet
from puzzlelib.watching.limits import Limits
from puzzlelib.watching.watch import watch_within
from tests.support import buttons, shown
from tests.watching.gallery import bugs, choices
from tests.watching.gallery.mistakes import MISTAKES
from tests.watching.naive import Recorder


def findings_on(name):
    function, args, expected = bugs.CASES[name]
    return why(watch(function, *copy.deepcopy(args)), expected)


@pytest.mark.parametrize("name", bugs.CASES)
def test_the_first_finding_names_the_faulty_line(name):
    lines, first = inspect.getsourcelines(bugs.CASES[name][0])
    marked = (re.search("# <(.*)>", line) for line in lines)
    (wanted,) = [(mark[1], first + at) for at, mark in enumerate(marked) if mark]
    finding = findings_on(name)[0]
    assert (finding.kind, finding.line) == wanted
    assert "bug" not in finding.message


def findings_on_mistake(mistake):
    function, *args = mistake.wrong.load()
    return why(watch_within(Limits(20_000, 10), function, args, {}), mistake.right.result())


def test_the_first_finding_names_the_line_of_most_typical_mistakes():
    missed = []
    for name, mistake in MISTAKES.items():
        found = findings_on_mistake(mistake)
        missed += [] if found and mistake.is_named_by(found[0]) else [name]
    assert len(missed) <= len(MISTAKES) // 10, missed


def test_their_right_twins_have_no_finding():
    for right in {mistake.right for mistake in MISTAKES.values()}:
        found = why(watch(*right.load()), right.result())
        assert {each.kind for each in found} <= {"repeated work"}, right.call


def test_marks_that_a_flood_fill_leaves_come_last():
    found = findings_on_mistake(MISTAKES["area: 0 <= nr => 0 < nr"])
    assert "never went on from row 0, column 1" in found[0].message
    assert found[-1].kind == "not undone"


ENDING = [
    name
    for name in bugs.CASES
    if not re.search("<e(rror|ndless)>", inspect.getsource(bugs.CASES[name][0]))
]


@pytest.mark.parametrize("name", ENDING)
def test_each_call_that_a_finding_names_was_made(name):
    function, args, _ = bugs.CASES[name]
    found = findings_on(name)
    recorder = Recorder({each.code for each in found[0].trace.record.scopes})
    recorder.run(function, *copy.deepcopy(args))
    made = [f"{each.name}({', '.join(map(repr, each.arguments))})" for each in recorder.calls]
    for finding in found:
        for call in re.findall(r"(?<!over )`((?!len)\w+\([^`]*\))`", finding.message):
            pattern = re.escape(call).replace("…", ".*")
            assert any(re.fullmatch(pattern, each) for each in made), finding
        if returned := re.search(r"`(\w+\(.*?\))`, which returned (.*)\. That", finding.message):
            results = [
                repr(x.result)
                for x, text in zip(recorder.calls, made, strict=True)
                if text == returned[1]
            ]
            assert returned[2] in results


def test_a_shared_list_is_found_with_no_expected_result():
    (finding,) = why(watch(bugs.no_copy, [1, 2]))
    line = finding.line
    assert finding.message == (
        f"Line {line} put `path` itself into `found`, 4 times. "
        f"Lines {line + 2} and {line + 4} changed it afterwards, and it is now []."
    )


def test_a_variable_that_a_loop_keeps_adding_to_is_named():
    assert "changed `word` from '' to 'a'. The next" in findings_on("keeps_each_letter")[0].message


def test_an_item_that_came_and_was_then_changed_is_not_missing():
    assert "missing" not in [each.kind for each in findings_on("no_copy")]


def test_with_nothing_to_report_it_says_what_it_looked_for():
    trace = watch(choices.subsets, [1, 2])
    assert not why(trace) and "give the right result" in repr(why(trace))
    assert "as you expected" in repr(why(trace, trace.value))
    reordered = why(trace, trace.value[::-1])
    assert not reordered and "in another order" in repr(reordered)
    assert "you expected None" in repr(why(watch(lambda: 3), None))


def test_the_code_is_not_run_again():
    ran = []

    def count(n):
        ran.append(n)
        return count(n - 1) if n else 0

    why(watch(count, 2), 5).stepper()
    assert ran == [2, 1, 0]


def test_an_endless_run_opens_where_the_descent_begins():
    for name, said in (
        ("no_marks", "'b', ['b']"),
        ("steps_over_the_base", "steps_over_the_base(3)"),
    ):
        trace = findings_on(name)[0].trace
        animation = stepper(trace)._animation
        assert said in animation.draw(animation.opening).sentence


def test_each_button_takes_the_stepper_to_its_step():
    from puzzlelib.widgets.why import FindingsWidget

    found = findings_on("no_unmark")
    widget = FindingsWidget(found)
    shows = [each for each in buttons(widget) if each.description == "Show me"]
    assert len(found) > 1
    for finding, button in zip(found[::-1], shows[::-1], strict=True):
        button.click()
        inner = widget._stepper
        assert inner._animation.places[inner.slider.value] == finding.place
    assert shown(found.stepper()) == shown(found[0].stepper())


def test_a_learners_text_stays_text():
    def echo(words):
        raise ValueError(words)

    data, _ = why(watch(echo, "<img src=x>"))._repr_mimebundle_()
    assert "&lt;img src=x" in data["text/html"] and "<img src=x" not in data["text/html"]


def test_misuse_says_how_to_call_it():
    with pytest.raises(TypeError, match=r"why\(watch"):
        why(record(Frogs(1)))


def test_a_loop_that_passed_a_choice_by_is_given_with_what_it_went_through():
    def words(letters):
        found = []

        def extend(word):
            if len(word) == 2:
                found.append(word)
                return
            for letter in letters[:-1]:
                extend(word + letter)

        extend("")
        return found

    (finding,) = why(watch(words, "abc"), [a + b for a in "abc" for b in "abc"])
    assert "over `letters[:-1]`, went through 'a', 'b'." in finding.message


def test_a_choice_that_is_joined_on_by_its_index_leads_to_the_test_that_kept_it_out():
    def orders(letters):
        found, used = [], [False] * len(letters)

        def extend(word):
            if len(word) == len(letters):
                found.append(word)
            for i in range(len(letters)):
                if not used[i]:
                    used[i] = True
                    extend(word + letters[i])

        extend("")
        return found

    finding = why(watch(orders, "abc"), ["abc", "acb"])[-1]
    assert "`word = 'a'`" in finding.message
    assert "`not used[i]`" in finding.message


def test_a_line_that_yields_only_a_part_is_not_said_to_give_the_whole():
    def built_upwards(size):
        if size == 0:
            yield ()
            return
        for rest in built_upwards(size - 1):
            yield (size, *rest)

    def passed_up(size):
        if size == 0:
            yield (2, 1)
            return
        yield from passed_up(size - 1)

    assert " began it, in " in why(watch(built_upwards, 2), [])[0].message
    assert " gave it, in " in why(watch(passed_up, 2), [])[0].message


def test_a_result_that_was_changed_afterwards_is_not_said_to_have_come_so():
    def boards(size):
        found, board = [], [[0] * size for _ in range(size)]

        def place(row):
            if row == size:
                return found.append(board[:])
            board[row][row] = 1
            place(row + 1)
            board[row][row] = 0

        place(0)
        return found

    assert [each.kind for each in why(watch(boards, 2), [[[1, 0], [0, 1]]])] == ["shared"]


def test_a_second_name_is_told_from_a_copy():
    def routes(graph):
        found, stack = [], [[0]]
        while stack:
            path = stack.pop()
            found += [path] * (not graph[path[-1]])
            for onward in graph[path[-1]]:
                longer = path
                longer.append(onward)
                stack.append(longer)
        return found

    [evidence] = why(watch(routes, [[1, 2], [], []]), [[0, 1], [0, 2]])[0].evidence
    assert "`longer = path`" in evidence


def test_a_sort_that_loses_an_item_is_shown_where_it_was_lost_for_good():
    def inserted(items):
        for end in range(1, len(items)):
            held, at = items[end], end
            while at and items[at - 1] > held:
                items[at] = items[at - 1]
                at -= 1
            if at:  # An item that is to go first is lost.
                items[at] = held
        return items

    message = why(watch(inserted, [2, 4, 3, 1]), [1, 2, 3, 4])[0].message
    assert message.endswith("changed [2, 3, 4, 1] to [2, 3, 4, 4]. That 1 never came back.")


def test_a_strict_comparison_of_equal_sides_comes_before_a_call_to_work_out():
    [first, *_] = findings_on_mistake(MISTAKES["coins: c <= amount => c < amount"])
    assert first.message == "At line 6, both sides of `c < amount` were 1, so it is false."


def test_an_endless_run_says_so_where_its_stepper_opens():
    def down(n):
        return down(n + 1)

    widget = stepper(watch(down, 0))
    assert "later stopped at a limit" in shown(widget)
    widget.slider.value += 1
    assert "limit" not in shown(widget)


def test_a_function_in_place_of_a_trace_is_sent_to_watch():
    with pytest.raises(TypeError, match=r"use watch\(findings_on, \.\.\.\)"):
        stepper(findings_on)


def test_no_method_or_property_is_run_again():
    ran = []

    class Counter:
        def __init__(self):
            self.items = [1, 2]

        def size(self):
            ran.append("size")
            return 2

        top = property(size)

        def go(self, n):
            if self.size() < n or self.top < n:
                return 1
            return self.go(n + 1)

    trace = watch(Counter().go, 0)
    ran.clear()
    assert why(trace, 5) and not ran


def test_a_test_is_shown_with_the_fields_and_cells_that_it_names():
    def down(rows, r):
        if rows[r][0] == "#":
            return 0
        return down(rows, r + 1)

    [finding] = why(watch(down, ["..", "#."], 0), 1)
    assert "(with `rows[r][0] = '#'`, `r = 1`) was true" in finding.in_full


def test_where_the_smallest_call_is_right_the_next_ones_are_given():
    def power(base, exp):
        if exp == 0:
            return 1
        half = power(base, exp // 2)
        if exp % 2 == 0:
            return half * half
        return base * half

    [finding] = why(watch(power, 2, 6), 64)
    calls = [each.partition(" returned")[0] for each in finding.evidence]
    assert calls == ["`power(2, 0)`", "`power(2, 1)`", "`power(2, 3)`", "`power(2, 6)`"]
    assert "from `base * half` (with `base = 2`, `half = 2`)" in finding.evidence[2]


def test_a_result_in_another_order_shows_the_first_difference():
    trace = watch(choices.subsets, [1, 2])
    first, second, *rest = trace.value
    summary = why(trace, [second, first, *rest]).summary
    assert f"It has {first} where you expected {second}." in summary
    assert "Nothing to report" not in summary


def test_a_loop_with_no_turn_left_is_not_said_to_go_on():
    def count(depth, used):
        used[depth] = True
        for lower in range(depth):
            count(lower, used)
        return sum(used)

    [finding] = [x for x in why(watch(count, 1, [False, False]), 1) if x.kind == "not undone"]
    assert finding.evidence[0].startswith("The search came to the loop on line")


def test_a_call_that_runs_off_its_end_is_not_said_to_return_on_its_loop():
    def has_zero(n):
        if n < 0:
            return True
        for step in range(n):
            if has_zero(step):
                return True

    said = " ".join(x.in_full for x in why(watch(has_zero, 2), True))
    assert "returned None after the loop on line" in said
    assert "returned None on line" not in said


def test_a_change_that_was_written_over_is_not_said_to_be_still_there():
    def has_cycle(graph, state, v):
        state[v] = "open"
        for w in graph[v]:
            if state[w] != "new" or has_cycle(graph, state, w):
                return True
        state[v] = "done"
        return False

    graph = {0: [1, 2], 1: [3], 2: [3], 3: []}
    found = why(watch(has_cycle, graph, dict.fromkeys(graph, "new"), 0), False)
    assert found and not any("3=open" in each.in_full for each in found)


def test_a_test_that_calls_a_helper_says_where_that_returned():
    def fits(taken, item):
        for each in taken:
            return each != item
        return True

    def rows(taken):
        if len(taken) == 3:
            return [taken]
        found = []
        for item in "abc":
            if fits(taken, item):
                found += rows(taken + item)
        return found

    right = ["".join(each) for each in permutations("abc")]
    line = fits.__code__.co_firstlineno + 2
    assert f"`fits` returned on line {line}." in why(watch(rows, ""), right)[0].in_full


def test_a_helper_that_is_still_running_is_not_said_to_have_returned():
    def depth(n):
        return depth(n - 1) + 1 if n else 0

    def is_deep(n):
        found = depth(n)
        return found > 1

    def outer(n):
        if is_deep(n):
            return 1
        return 0

    assert "`is_deep` returned" not in repr(why(watch(outer, 2), 0))


def test_a_return_that_skips_the_undo_is_named_though_the_caller_pops():
    def routes(graph, node, path, found):
        path.append(node)
        if not graph[node]:
            found.append(path[:])
            return found
        for onward in graph[node]:
            routes(graph, onward, path, found)
        path.pop()
        return found

    first = why(watch(routes, [[1, 2], [3], [], []], 0, [], []), [[0, 1, 3], [0, 2]])[0]
    start = routes.__code__.co_firstlineno
    assert f"returned on line {start + 4} without undoing" in first.message
    assert first.evidence == (f"After that change, the call did not run line {start + 7}.",)


def test_a_yielded_generator_and_an_unused_union_are_dropped():
    def flat(tree):
        if type(tree) is int:
            yield tree
            return
        for each in tree:
            yield flat(each)

    def below(n):
        found = {n}
        if n:
            found.union(below(n - 1))
        return found

    assert "Nothing read that generator" in why(watch(flat, [1, [2]]), [1, 2])[0].message
    assert "`found.union(below(n - 1))`. That" in why(watch(below, 1), {0, 1})[0].message


def test_an_outer_function_may_ignore_what_the_search_returns():
    def widest(tree):
        best = [0]

        def depth(node):
            depths = [depth(each) for each in node]
            best[0] = max(best[0], sum(depths))
            return 1 + sum(depths)

        depth(tree)
        return best[0]

    found = why(watch(widest, [[[], []], []]), 3)
    assert found and not {"dropped", "not undone"} & {each.kind for each in found}


def test_a_call_that_repeats_with_an_enum_is_seen_to():
    def turn(state):
        return turn((1 - state[0], state[1]))

    assert "the same call" in why(watch(turn, (0, Inlet.LEFT)))[0].message


def test_a_loop_over_one_item_is_not_said_to_be_cut_short():
    def has_loop(graph, node):
        for other in graph[node]:
            if other == node:
                return None
            has_loop(graph, other)
        return False

    assert "second turn" not in repr(why(watch(has_loop, {"A": ["A"]}, "A"), True))


def test_an_undo_that_comes_after_the_loop_is_too_late_for_its_next_turn():
    def routes(graph, node, path, found):
        if not graph[node]:
            found.append(path[:])
            return found
        for onward in graph[node]:
            path.append(onward)
            routes(graph, onward, path, found)
        path.pop()
        return found

    first = why(watch(routes, [[1, 2], [3], [3], []], 0, [0], []), [[0, 1, 3], [0, 2, 3]])[0]
    assert "changed `path` from [0] to [0, 1]. The next turn" in first.message


def test_an_extra_item_that_is_an_expected_one_in_another_order_is_said_to_be():
    def pairs(start, chosen, found):
        if len(chosen) == 2:
            return found.append(chosen)
        for number in range(start, 2):
            pairs(start, [*chosen, number], found)
        return found

    first = why(watch(pairs, 0, [], []), [[0, 0], [0, 1], [1, 1]])[0]
    assert first.evidence[0] == "It has the same items as [0, 1], in another order."


def test_an_endless_descent_shows_where_its_arguments_end_up():
    def down(n):
        return n == 0 or down(n - 2)

    assert re.search(r"goes 5, 3, 1, -1, …, -\d+, -\d+\.", why(watch(down, 5))[0].message)


def test_a_generator_that_returns_its_result_is_said_to_yield_nothing():
    def orders(letters):
        if not letters:
            return ""
        for letter in letters:
            for rest in orders(letters.replace(letter, "")):
                yield letter + rest

    assert "`orders('')` yielded nothing." in why(watch(orders, "ab"), ["ab", "ba"])[0].in_full


def test_an_item_that_came_too_seldom_is_not_said_to_be_missing():
    def rows(row, found):
        if len(row) == 2:
            return found.append(row)
        for item in range(1 + len(row)):
            rows([*row, item], found)
        return found

    found = why(watch(rows, [], []), [[0, 0], [0, 1], [0, 1]])
    assert found and "is missing" not in repr(found)


def test_a_mark_that_comes_after_the_calls_is_said_never_to_run():
    def visit(graph, node, seen):
        for other in graph[node]:
            if other not in seen:
                visit(graph, other, seen)
        seen.add(node)

    line = visit.__code__.co_firstlineno + 4
    said = why(watch(visit, [[1], [0]], 0, set()))[0].message
    assert said.endswith(f"Line {line}, which would change `seen`, never ran.")


def test_a_list_among_plain_items_is_traced_to_the_line_that_put_it_in():
    def flat(items):
        found = []
        for each in items:
            found.append(flat(each) if type(each) is list else each)
        return found

    assert why(watch(flat, [1, [2]]), [1, 2])[0].line == flat.__code__.co_firstlineno + 3


def test_a_grid_that_is_edited_in_place_and_returned_is_not_shared():
    def fill(rows, r):
        if r < len(rows) and not rows[r][0]:
            rows[r][0] = 1
            fill(rows, r - 1)
            fill(rows, r + 1)
        return rows

    found = why(watch(fill, [[0], [2], [0], [0]], 0), [[1], [2], [0], [0]])
    assert found and "shared" not in [each.kind for each in found]


def test_a_value_that_a_line_changes_before_it_reads_it_is_left_out():
    def fill(found, n):
        found.append(n)
        return n == 0 or fill(found, n - 1)

    def filled(n):
        found = []
        return found[:] if fill(found, n) else None

    said = why(watch(filled, 1), 5)[0].in_full
    assert "else None` (with `n = 1`)" in said


def test_a_cached_recursion_that_meets_pythons_limit_has_no_half_recorded_call():
    def ways(coins, amount):
        @cache
        def down(at, left):
            return down(at, left - coins[at]) + down(at + 1, left)

        return down(0, amount)

    labels = [name for _, name in watch(ways, [1], 0).tree().nodes(data="label")][1:]
    assert labels == [f"left={-at}" for at in range(len(labels))]
