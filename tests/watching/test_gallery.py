"""What `stepper(watch(...))` shows for code with no annotation. test_facts.py checks its truth."""

import re
from collections import deque
from itertools import pairwise

import pytest

from puzzlelib import Frogs, draw_tree, stepper, watch
from puzzlelib.pictures import palette
from puzzlelib.pictures.shapes.cells import CHANGED, UNDONE
from puzzlelib.pictures.trees.layout import Node
from puzzlelib.pictures.trees.styles import style_at
from tests.support import shown, smallest_text, texts
from tests.watching.gallery import choices, grids, lookalikes
from tests.watching.gallery.calls import calls

# The first names in the tree; how many stars there are; and what the data panel draws.
EXPECTED = {
    "subsets": ("subsets(…) [] +1 +2 +3 +3 +2", 8, "path found"),
    "take_or_skip": ("() +a +b +c same same +c", 0, "chosen"),
    "permute": ("permute(…) [] +1 +2 +3 +3 +2", 6, "self.path self.result"),
    "by_swaps": ("[a,b,c] same same b↔c a↔b same a↔c", 0, "letters"),
    "orders": ("[4,5,6] −4 −5 −6 −6 −5 −5", 6, "rest (yielded)"),
    "brackets": ("brackets(3) '' +( +( +( +) +)", 5, "text out"),
    "sums_to": ("sums_to(…, 8) [] +2 +2 +2 +2 +3", 3, "combo answers"),
    "palindromes": ("palindromes(…) [] +a +a +b +b +bb", 4, "parts (yielded)"),
    "has_sum": ("has_sum(…) +3 +9 +8 same +4 same", 1, ""),
    "arrangements": ("arrangements(4) place(1, 0) value=1", 0, ""),
    "bit_queens": ("bit_queens(…) bit=1 bit=4 bit=16", 0, ""),
    "hanoi": ("3,A,C,B 2,A,B,C 1,A,C,B 0,A,B,C 0,B,C,A", 0, ""),
    "fibonacci": ("fibonacci(5) n=5 n=4 n=3 n=2 n=1 n=0", 0, ""),
    "fewest_coins": ("fewest_coins(…) left=6 left=5 left=4", 0, ""),
    "stairs": ("n=5 n=4 n=3 n=2 n=1 n=0 n=1", 0, "memo"),
    "binary": ("binary(3) [] +0 +0 +0 +1 +1", 8, "bits.items found"),
    "share_out": ("[0,0] [0]=4 [0]=7 [1]=2 [1]=5 [1]=7", 1, "loads"),
    "most_value": ("most_value(…) 0,0,0 2,3,0 5,7,0 5,7,0", 0, ""),
    "stair_paths": ("stair_paths(3) 0,0 1,0 2,0 3,0 3,1 3,2", 0, ""),
    "subsets_by_loop": ("subsets_by_loop(…) [] +1 +2 +3 +3 +2", 8, "chosen found"),
    "queens": ("queens(5) place(0) (0,0)=Q (1,2)=Q", 10, "board[row][col]"),
    "queens_by_sets": ("queens_by_sets(…) count(0) col=0 col=2", 0, ""),
    "queens_in_globals": ("queens_in_globals(…) col=0 col=2 col=4", 1, ""),
    "sudoku": ("sudoku(…) (0,2)=4 (0,3)=6 (0,5)=8", 1, "board[row][col]"),
    "fewest_first": ("fewest_first(…) (4,4)=5 (4,1)=2 (4,7)=9", 1, "board[r][c]"),
    "flood": ("(1,1) (1,2) (2,1) (1,0) (1,1) (2,0)", 0, "image[r][c]"),
    "islands": ("islands(…) (0,0) (0,1) (1,0) (2,0)", 0, "grid[r][c]"),
    "word_search": ("word_search(…) (0,0) (0,1) (0,2) (1,1)", 1, "board[i][j]"),
    "rat": ("rat(…) (0,0) (0,1) (1,1) (1,2) (1,3)", 4, "maze[y][x]"),
    "tour": ("(0,0) (2,1) (1,3) (0,1) (2,2) (0,3)", 1, "board[r][c]"),
    "tour_by_path": ("(0,0) (2,1) (1,3) (0,1) (2,2) (0,3)", 1, "square"),
    "way_out": ("way_out(…, …) (0,0) (1,0) (2,0) (3,0)", 0, "maze[r][c]"),
    "reach": ("A B D E F C", 6, "graph"),
    "components": ("components(…) 0 1 2 3 4 5", 3, "adjacent"),
    "has_cycle": ("has_cycle(…) a b c d e f", 1, "graph"),
    "topological": ("topological(…) shirt tie jacket belt", 7, "needs"),
    "colouring": ("[0,0,0,0] [0]=1 [1]=2 [2]=3 [3]=2", 1, "matrix"),
    "salesman": ("salesman(…) 0 1 2 3 3 2", 0, "distance"),
    "round_trip": ("round_trip(…) [1]=1 [2]=2 [3]=3", 1, "matrix"),
    "cheapest": ("0 1 2 2 1", 0, "cost"),
    "is_ordered": ("8 3 1 None None 6 4", 0, "node"),
    "routes": ("0 1 3 2 4 4 2", 4, "network"),
    "by_to_do_list": ("by_to_do_list(…) A B A D B E", 6, "graph"),
    "by_iterators": ("by_iterators(…) A B D E F C", 5, "graph"),
    "max_depth": ("8 3 1 None None 6 4", 0, "root"),
    "in_order": ("in_order(…) 8 3 1 6 4 10", 7, "node"),
    "in_order_by_loop": ("in_order_by_loop(…) 1 3 4 6 8 10", 7, "root"),
    "total": ("home docs old new music", 0, "self"),
    "words_in": ("words_in(…, '') t o e a n a", 0, "trie"),
    "islands_by_xy": ("islands_by_xy(…) (0,0) (1,0) (2,0)", 0, "grid[y][x]"),
    "solve_maze": ("(0,0) (1,0) (2,0) (1,1) (2,1) (3,1)", 1, "maze[y][x]"),
    "nested_total": ("[7,[8,9]] [8,9]", 0, "items"),
    "climb": ("n=4 n=3 n=2 n=1 n=2", 0, ""),
    "route": ("(0,0) (0,1) (0,2) (1,1)", 1, "grid[r][c]"),
    "plan": ("2,1,3 1,1,2 0,1,3 0,3,2 1,2,3 0,2,1", 0, ""),
    "primes": ("primes(12) p=2 p=2 p=3", 0, ""),
    "sums": ("sums(…, 0, 0, …) i=0 i=1 i=1", 4, "found"),
    "pay": ("[2,3],3 [2,3],1 [2,3],-1 [3],1 [3],-2", 0, "notes"),
    "quicksort": ("[3,1,4,2,5] [1,2] [] [2] [4,5] [] [5]", 0, "items"),
    "binom": ("4,2 3,1 2,0 2,1 1,0 1,1 3,2", 0, ""),
    "lattice_paths": ("lattice_paths(…) 0,0 1,0 2,0 1,1 2,1", 0, ""),
    "zero_is_the_mark": ("(0,0) (0,1) (0,2) (1,2) (1,1) (1,0)", 0, "free[r][c]"),
    "loses_cached_results": ("loses_cached_results(…) ways(3) step=1 step=1", 1, "(yielded)"),
    "tour_towns": ("a b c", 0, "town"),
    "tour_map": ("a b c", 0, "roads"),
    "can_split": ("aaab aab ab b b ab", 0, "memo"),
    "with_two_stacks": ("with_two_stacks(…) [a] +b +d +c +e", 0, "path"),
}


def animation_of(name, **options):
    grids.columns[:] = [0] * grids.SIZE
    return stepper(watch(*calls()[name]), **{"by": "call", **options})._animation


def names(animation):
    return " ".join(map(animation.view.label, animation.calls.sample))


def drawn(animation):
    data = animation.panels.data
    return data.overlay.title if data.overlay else " ".join(data.rows)


def step_of(animation, label):
    node = next(node for node in animation.calls.sample if animation.view.label(node) == label)
    return animation.step_at(animation.calls.call(node).first)


def data_at(animation, step):
    places = animation.places[step], animation.places[step - 1]
    return animation.panels.data.overlay.draw(*places, animation.panels.drawing.room)[0]


def fills(picture):
    return re.findall(r'<rect [^>]*fill="(#\w+)" stroke', picture.body)


def words_at(animation, step, column=0):
    return texts(animation.draw(step).columns[column].svg())


@pytest.mark.parametrize("name", calls())
def test_names_stars_and_drawings(name):
    first_names, stars, data = EXPECTED[name]
    animation = animation_of(name)
    assert names(animation).startswith(first_names)
    assert drawn(animation) == data
    step = jumps = 0
    while (step := animation.next_solution(step)) is not None:
        jumps += 1
    assert jumps == stars
    for step in range(0, len(animation), len(animation) // 6 + 1):
        left = animation.draw(step).columns[0]
        lowest = max(map(float, re.findall(r'<text [^>]*\by="([\d.]+)"', left.body)))
        assert lowest <= left.height


@pytest.mark.parametrize("name", ["permute", "queens", "islands", "has_cycle", "max_depth"])
def test_text_is_never_under_twelve_pixels(name):
    animation = animation_of(name)
    svg = animation.draw(animation.telling_step()).picture().svg()
    assert smallest_text(re.sub("<text[^>]*>[★✕✓↺]</text>", "", svg)) >= 11.9


def test_a_grid_shows_what_was_written_and_undone():
    animation = animation_of("queens", by="line")
    step = step_of(animation, "(1,2)=Q") - 1
    written = data_at(animation, step)
    assert written.alt.endswith("Q . . . . / . . Q . . / . . . . . / . . . . . / . . . . .")
    assert fills(written).index(palette.YELLOW) == 1 * 5 + 2
    later = (fills(data_at(animation, each)) for each in range(step, len(animation)))
    assert next(x for x in later if palette.PALE_RED in x).index(palette.PALE_RED) == 4 * 5 + 3


def test_a_new_mark_is_yellow_even_if_it_is_zero():
    animation = animation_of("zero_is_the_mark", by="line")
    seen = {fill for step in range(1, len(animation)) for fill in fills(data_at(animation, step))}
    assert palette.YELLOW in seen and palette.PALE_RED not in seen


def test_marks_and_the_stack_are_laid_over_a_grid():
    animation = animation_of("islands")
    cells = fills(data_at(animation, step_of(animation, "(0,4)")))
    marked = [divmod(at, 5) for at, fill in enumerate(cells) if fill == palette.STONE]
    assert marked == [(0, 0), (0, 1), (1, 0), (2, 0), (2, 1)]
    assert cells.index(palette.PALE_BLUE) == 4


def test_a_graph_has_its_table_beside_each_vertex():
    animation = animation_of("has_cycle")
    words = texts(data_at(animation, step_of(animation, "e")).svg())
    assert "".join(words) == "a1b2c2d1e0f0"


def test_a_tree_has_the_present_node_and_the_results_so_far():
    animation = animation_of("max_depth")
    picture = data_at(animation, step_of(animation, "10"))
    assert picture.alt.endswith("8, 3, 10, 1, 6, 14, 4")
    assert fills(picture)[:3] == [palette.PALE_BLUE, palette.STONE, palette.BLUE]
    assert sorted(each for each in texts(picture.svg()) if "→" in each) == ["→1", "→1", "→2", "→3"]


@pytest.mark.parametrize(
    ("name", "hits", "legend"),
    [("fibonacci", "123", "cache hit"), ("stairs", "23", "found in memo")],
)
def test_a_cache_hit_is_a_leaf_that_says_so(name, hits, legend):
    trace = watch(*calls()[name])
    styles = {node: style_at(trace, Node(node, -1, 0), len(trace)) for node in trace.calls.pushed()}
    cached = [trace.label(node) for node in styles if styles[node].legend == legend]
    assert cached == [f"n={n}" for n in hits]


def test_false_in_a_memo_is_written_as_false():
    animation = animation_of("can_split")
    assert "b:False" in words_at(animation, len(animation) - 1, column=1)


def test_a_loops_stack_and_its_tree_agree_with_the_code_at_every_step():
    animation = animation_of("with_two_stacks", by="line")
    for step, place in enumerate(animation.places):
        path = animation.record.evaluate("path", place)
        if isinstance(path, list):
            words = words_at(animation, step)
            assert words[words.index("path, top first") + 1 :] == list(map(repr, path[::-1]))
            assert len(animation.calls.path(place)) - 1 == len(path)


@pytest.mark.parametrize("name", ["permute", "islands", "with_two_stacks", "most_value"])
def test_variables_keep_their_places(name):
    animation, places = animation_of(name, by="line"), {}
    for step in range(0, len(animation), 2):
        scope = animation.record.call(animation.places[step]).scope
        panel = animation.panels.variables.draw(animation.places[step], 0)
        for x, y, variable in re.findall(
            r'<text x="([\d.]+)" y="([\d.]+)"[^>]*>([\w.]+) = ', panel
        ):
            assert places.setdefault((scope, variable), (x, y)) == (x, y)
    assert len(places) > 3 and not any(
        scope.recurses and "unused" in name for scope, name in places
    )


def test_a_docstring_is_folded_and_keywords_are_coloured():
    left = animation_of("permute").draw(0).columns[0].svg()
    assert '"""Return every order of the numbers.' in texts(left)
    assert not any("Each number" in each for each in texts(left))
    assert re.search(rf'fill="{palette.PURPLE}"[^>]*>return<', left)


def test_label_and_show_override_the_choices():
    assert names(animation_of("rat", label="moves")).startswith("rat(…) '' R RD")
    assert names(animation_of("queens", label="row")).startswith("queens(5) row=0 row=1")
    assert names(animation_of("word_search", label="i, j, k")).startswith(
        "word_search(…) 0,0,0 0,1,1"
    )
    assert drawn(animation_of("rat", show="visited")) == "visited[y][x]"
    assert "colours" in words_at(animation_of("colouring", show="colours"), 1, column=1)
    with pytest.raises(ValueError, match="maze"):
        animation_of("rat", show="grid")
    with pytest.raises(TypeError, match="label="):
        animation_of("rat", label=len)
    with pytest.raises(TypeError, match="label="):
        stepper(Frogs(1), label="state")


def test_a_learners_text_stays_text():
    def spell(letters, so_far=""):
        for at, letter in enumerate(letters):  # <b>
            spell(letters[at + 1 :], so_far + letter)

    frame = stepper(watch(spell, "<b&"))._animation.draw(2)
    assert "+<" in texts(frame.picture().svg()) and "<b>" not in frame.sheet(False)


def test_equal_items_still_name_their_calls():
    animation = stepper(watch(choices.Solution().permute, [1, 2, 2]))._animation
    assert names(animation).startswith("permute(…) [] +1 +2 +2 +2 +2")


def test_draw_tree_writes_each_call_with_its_result():
    written = [each.get_text() for each in draw_tree(watch(lookalikes.climb, 4)).texts]
    assert sorted(written) == ["n=1→1", "n=2→2", "n=2→2", "n=3→3", "n=4→5"]


def flatten(items):
    out = []
    for item in items:
        if isinstance(item, list):
            out.extend(flatten(item))
        else:
            out.append(item)
    return out


def test_a_row_of_data_is_the_running_calls_own_and_is_not_compared_with_anothers():
    animation = stepper(watch(flatten, [1, [2, [3]], 4]))._animation
    data, record = animation.panels.data, animation.record
    assert "out" in data.rows
    for before, place in pairwise(animation.places):
        if "out" in record.variables(place):
            assert data._value("out", place) == record.evaluate("out", place)
            if record.nodes[before] != record.nodes[place]:
                assert CHANGED not in data.draw(place, before, animation.panels.drawing)


def test_a_generator_that_has_yielded_is_not_said_to_be_on_the_stack():
    def countdown(n):
        yield n
        for rest in countdown(n - 1) if n else ():  # noqa: UP028
            yield rest

    animation = stepper(watch(countdown, 2))._animation
    legends = {word for step in range(len(animation)) for word in words_at(animation, step, 1)}
    assert "not ended" in legends
    assert "on the stack" not in legends


def test_a_call_in_a_long_comprehension_is_said_to_come_from_its_own_line():
    def tails(n):
        return [
            [n, *tail]
            for less in range(n)  # a line between
            for tail in tails(less)
        ] or [[]]

    animation = stepper(watch(tails, 2))._animation
    said = " ".join(animation.draw(step).sentence for step in range(len(animation)))
    assert {*re.findall(r"[Ll]ine (\d+)", said)} == {str(tails.__code__.co_firstlineno + 4)}


def test_two_loops_over_one_name_both_name_their_calls():
    def play(depth, is_mine):
        if depth == 2:
            return 0
        if is_mine:
            for move in range(2):  # noqa: B007
                play(depth + 1, False)
            return 1
        for move in range(2):  # noqa: B007
            play(depth + 1, True)
        return 2

    names = [name for _, name in watch(play, 0, True).tree().nodes(data="label")]
    assert names[1:] == [f"move={move}" for move in (0, 0, 1, 1, 0, 1)]


def test_no_mark_is_undone_when_a_name_goes_to_another_set(monkeypatch):
    def shores(land):
        west, east = set(), set()

        def spread(r, c, seen):
            if 0 <= r < 2 and 0 <= c < 3 and (r, c) not in seen and land[r][c]:
                seen.add((r, c))
                for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
                    spread(r + dr, c + dc, seen)

        spread(0, 0, west)
        spread(0, 2, east)

    fills = set()
    monkeypatch.setattr(
        "puzzlelib.widgets.code.overlays.draw_grid",
        lambda *_, **how: fills.update(how["fills"].values()),
    )
    trace = watch(shores, [[1, 0, 1], [1, 0, 1]])
    overlay = stepper(trace)._animation.panels.data.overlay
    for before, place in pairwise(range(len(trace.record))):
        overlay.draw(place, before, None)
    assert CHANGED in fills and UNDONE not in fills


def test_a_grid_is_no_graph_for_the_last_number_of_a_cell():
    def around(grid, cell):
        near = [(cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)]
        return [(r, c) for r, c in near if max(r, c) < len(grid) and not grid[r][c]]

    def paths(grid, cell):
        total = 1
        for onward in around(grid, cell):
            total += paths(grid, onward)
        return total

    trace = watch(paths, [[0, 0, 1], [0, 0, 1], [1, 1, 0]], (0, 0))
    assert not stepper(trace)._animation.panels.data.overlay
    assert trace.label(1) == "(1,0)"


def test_a_dict_inside_a_dict_is_named_by_its_key():
    def size(folder):
        return sum(size(each) if type(each) is dict else each for each in folder.values())

    trace = watch(size, {"docs": {"cv": 3}, "src": {"lib": {}}})
    assert [trace.label(node) for node in trace.calls.sample[1:]] == ["docs", "src", "lib"]


def test_a_cell_that_is_off_the_grid_is_said_to_be():
    def down(rows, r, c):
        return rows[r][c] + down(rows, r + 1, c)

    widget = stepper(watch(down, [[1, 2], [3, 4]], 0, 1))
    assert "row 2, column 1 is past the edge" in shown(widget)
    widget.slider.value = 0
    assert "past the edge" not in shown(widget)


def test_an_amount_names_calls_only_if_it_tells_all_siblings_apart():
    def pour(a, b, seen):
        if (a, b) not in seen:
            seen.add((a, b))
            for onward in (2, b), (a, 1), (0, b), (a, 0), (a - min(a, 1 - b), b + min(a, 1 - b)):
                pour(*onward, seen)

    assert "same" not in map((trace := watch(pour, 0, 0, set())).label, trace.calls.sample)


def test_a_popped_item_is_given_as_it_was_on_the_stack():
    def count(start):
        stack, total = [(start, "")], 0
        while stack:
            (low, high), path = stack.pop()
            total += 1
            stack += [((low + 1, high), path + "a")] * (low < high)
        return total

    animation = stepper(watch(count, (0, 1)), by="call")._animation
    said = [animation.draw(step).sentence for step in range(len(animation))]
    assert any(each.endswith("takes ((1, 1), 'a') from stack.") for each in said)
    assert animation.calls.nodes[-1] == 0  # Once the loop has ended, no item is on a path.


@pytest.mark.parametrize("kind", [set, deque])
def test_a_set_or_a_queue_is_not_read_as_a_stack(kind):
    def below(n):
        todo, total = kind([n]), 0
        while todo:
            item = todo.pop()
            total += item
            for lower in range(item):
                todo.add(lower) if kind is set else todo.appendleft(lower)
        return total

    assert watch(below, 3).view().calls.loop is None


def test_grids_of_other_sizes_are_not_said_to_have_changed(monkeypatch):
    def diagonal(m):
        return m[0][0] * diagonal([row[1:] for row in m[1:]]) if m[1:] else m[0][0]

    animation, drawn = stepper(watch(diagonal, [[1, 2, 3], [4, 5, 6], [7, 8, 9]]))._animation, []
    monkeypatch.setattr(
        "puzzlelib.widgets.code.overlays.draw_grid", lambda *_, fills, **how: drawn.append(fills)
    )
    for step in range(len(animation)):
        animation.draw(step)
    assert drawn and not any(drawn) and not animation.panels.data.overlay.grey


def test_a_key_speaks_of_grey_only_when_marks_outlast_the_route():
    def walk(graph, node, path, seen):
        path.add(node)
        seen.append(node)
        for other in graph[node]:
            walk(graph, other, path, seen)
        path.remove(node)

    widget = stepper(watch(walk, {0: [1, 2], 1: [], 2: []}, 0, set(), []))
    assert "grey" not in shown(widget)
    widget.slider.value = widget.slider.max
    assert "grey: in seen" in shown(widget)


def test_functions_that_call_each_other_give_their_names():
    def even(n):
        return n == 0 or odd(n - 1)

    def odd(n):
        return n != 0 and even(n - 1)

    trace = watch(even, 3)
    assert [*map(trace.label, trace.calls.sample)][1:] == ["odd(2)", "even(1)", "odd(0)"]
    assert "Calls, by" not in shown(stepper(trace))


def test_a_key_names_no_table_that_is_not_drawn():
    def tours(graph, best, mask, city):
        best[mask][city] = 1
        for other in graph[city]:
            if not mask >> other & 1:
                tours(graph, best, mask | 1 << other, other)

    trace = watch(tours, {0: [1, 2], 1: [2], 2: [1]}, [[0] * 3 for _ in range(8)], 1, 0)
    assert trace.view().space.kind == "graph" and "beside" not in shown(stepper(trace))


def test_a_loop_that_begins_at_a_leaf_is_drawn_on_the_whole_tree():
    class Node:
        def __init__(self, val, left=None, right=None):
            self.val, self.left, self.right = val, left, right

    def in_order(node):
        stack = []
        while stack or node:
            while node:
                stack.append(node)
                node = node.left
            node = stack.pop()
            node = node.right

    animation = stepper(watch(in_order, Node(2, Node(1), Node(3))))._animation
    assert data_at(animation, len(animation) - 1).alt.endswith("2, 1, 3")
