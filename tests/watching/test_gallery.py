"""What `stepper(watch(...))` shows for code with no annotation."""

import re

import networkx as nx
import pytest

from puzzlelib import Frogs, draw_tree, stepper, watch
from puzzlelib.describe.graphs import edges_of
from puzzlelib.pictures import palette
from puzzlelib.pictures.shapes import draw_value
from puzzlelib.pictures.trees.layout import Node
from puzzlelib.pictures.trees.styles import style_at
from puzzlelib.widgets.frames.frame import TALL
from tests.support import texts
from tests.watching.gallery import choices, graphs, grids
from tests.watching.gallery.calls import calls

# The first names in the tree; how many answers there are; and what the data panel draws.
EXPECTED = {
    "subsets": ("subsets() [] +1 +2 +3 +3", 8, "numbers path found"),
    "take_or_skip": ("() +a +b +c skip c skip b", 8, "items chosen"),
    "permute": ("permute() [] +1 +2 +3 +3", 6, "nums self.path self.used self.result"),
    "by_swaps": ("[a,b,c] no swap no swap b↔c a↔b", 6, "letters printed"),
    "orders": ("[4,5,6] take 4 take 5 take 6 take 6", 6, "rest yielded"),
    "brackets": ("brackets() '' +( +( +( +)", 5, "text out"),
    "sums_to": ("sums_to() [] +2 +2 +2 +2 +3", 3, "coins combo answers"),
    "palindromes": ("palindromes() [] +a +a +b +b +bb +aa", 4, "word parts yielded"),
    "has_sum": ("total=0 +3 +9 +8 skip 8", 1, "numbers"),
    "arrangements": ("arrangements() place() 1 2 3 4 4", 8, ""),
    "bit_queens": ("cols=0 bit 0 bit 2 bit 4", 10, ""),
    "hanoi": ("3,A,C,B 2,A,B,C 1,A,C,B", 0, "printed"),
    "fibonacci": ("fibonacci() n=5 n=4 n=3 n=2 n=1 n=0 n=1", 1, ""),
    "fewest_coins": ("fewest_coins() left=6 left=5", 1, ""),
    "stairs": ("n=5 n=4 n=3", 1, "memo"),
    "binary": ("binary() [] +0 +0 +0 +1", 8, "bits.items found"),
    "share_out": ("[0,0] [0]=4 [0]=7 [1]=2", 1, "jobs loads"),
    "most_value": ("most_value() self.weight=0 +2 +3 skip skip skip 3 +4", 4, "weights values"),
    "stair_paths": ("stair_paths() 0,0 1,0 2,0 3,0 3,1", 5, ""),
    "subsets_by_loop": ("subsets_by_loop() [] +1 +2 +3 +3", 8, "numbers stack chosen found"),
    "queens": ("queens() place() (0,0)=Q (1,2)=Q (2,4)=Q", 10, "grid:board solutions"),
    "queens_by_sets": ("queens_by_sets() count() col=0 col=2 col=4", 10, "grid:"),
    "queens_in_globals": ("queens_in_globals() col=0 col=2 col=4", 1, "grid: columns"),
    "sudoku": ("sudoku() (0,2)=4 (0,3)=6", 1, "grid:board"),
    "fewest_first": ("fewest_first() (4,4)=5 (4,1)=2", 1, "grid:board"),
    "flood": ("(1,1) (1,2) (2,1) (1,0)", 0, "grid:image"),
    "islands": ("islands() (0,0) (0,1) (1,0) (2,0)", 1, "grid:grid+seen"),
    "word_search": ("word_search() (0,0) (0,1) (0,2) (1,1)", 1, "grid:board word"),
    "rat": ("rat() (0,0) (0,1) (1,1)", 4, "grid:maze+visited routes"),
    "tour": ("(0,0) (2,1) (1,3)", 1, "grid:board"),
    "tour_by_path": ("(0,0) (2,1) (1,3)", 1, "grid:+path"),
    "way_out": ("way_out() (0,0) (1,0) (2,0)", 1, "grid:maze+seen stack"),
    "reach": ("A B D E F C", 1, "graph:graph+visited"),
    "components": ("components() 0 1 2 3", 3, "graph:adjacent+seen group groups"),
    "has_cycle": ("has_cycle() a b c d e f", 1, "graph:graph+colour"),
    "topological": ("topological() shirt tie jacket belt", 1, "graph:needs+done order"),
    "colouring": ("[0,0,0,0] [0]=1 [1]=2 [2]=3 [3]=2", 1, "matrix:matrix+colours"),
    "salesman": ("salesman() 0 1 2 3 3", 2, "matrix:distance"),
    "round_trip": ("round_trip() [1]=1 [2]=2 [3]=3", 1, "matrix:matrix stops"),
    "cheapest": ("0 1 2 2 1", 1, "matrix:cost"),
    "is_ordered": ("8 3 1 None None", 1, "nodes:node"),
    "routes": ("0 1 3 2 4 4", 4, "graph:network path yielded"),
    "by_to_do_list": ("by_to_do_list() A B A D", 1, "graph:graph+order todo order"),
    "by_iterators": ("by_iterators() A B D E F C", 1, "graph:graph+seen stack"),
    "max_depth": ("8 3 1 None None 6", 1, "nodes:root"),
    "in_order": ("in_order() 8 3 1 6 4 10 14", 1, "nodes:node out"),
    "in_order_by_loop": ("in_order_by_loop()", 1, "nodes:root stack out"),
    "total": ("home docs old new music", 1, "nodes:self"),
    "words_in": ("• t o e a n a", 1, "nodes:trie"),
}


def film_of(name, **options):
    return stepper(watch(*calls()[name]), **{"by": "call", **options})._animation


def names(animation):
    return " ".join(map(animation.reading.label, animation.story.sample))


def drawn(animation):
    world, rows = animation._data._world, animation._data._rows
    main = [f"{world.world.kind}:" + "+".join([world.world.name, *world.marks])] if world else []
    return " ".join(main + rows)


def step_of(animation, label):
    node = next(node for node in animation.story.sample if animation.reading.label(node) == label)
    return animation.step_at(animation.story.call(node).first)


def world_at(animation, step):
    places = animation.places[step], animation.places[step - 1]
    return animation._data._world.draw(*places, animation._drawing.room)


def fills(picture):
    return re.findall(r'<rect [^>]*fill="(#\w+)" stroke', picture.body)


@pytest.mark.parametrize("name", calls())
def test_names_answers_and_drawings(name):
    first_names, answers, data = EXPECTED[name]
    animation = film_of(name)
    assert names(animation).startswith(first_names)
    assert drawn(animation) == data
    step = jumps = 0
    while (step := animation.next_solution(step)) is not None:
        jumps += 1
    assert jumps == answers
    for each in animation, film_of(name, by="line"):
        for step in range(0, len(each), len(each) // 8 + 1):
            frame = each.draw(step)
            assert [column.height for column in frame.columns] == [TALL, TALL]
            assert texts(frame.picture().svg())


@pytest.mark.parametrize("name", ["permute", "queens", "islands", "has_cycle", "max_depth"])
def test_text_is_never_under_twelve_pixels(name):
    animation = film_of(name)
    svg = animation.draw(animation.telling_step()).picture().svg()
    assert min(map(float, re.findall(r'font-size="([\d.]+)"[^>]*>\w', svg))) >= 12
    assert min(map(float, re.findall(r"scale\(([\d.]+)\)", svg))) >= 0.99


def test_the_tree_the_stack_and_the_sentence_agree():
    animation = film_of("queens")
    frame = animation.draw(step_of(animation, "(1,2)=Q"))
    assert "(1,2)=Q" in frame.sentence and texts(frame.picture().svg()).count("(1,2)=Q") == 2
    tree = animation.trace.tree()
    assert [tree.nodes[child]["label"] for child in tree[1]] == [f"(0,{c})=Q" for c in range(5)]


def test_a_grid_shows_what_was_written_and_undone():
    animation = film_of("queens", by="line")
    step = step_of(animation, "(1,2)=Q") - 1
    written = world_at(animation, step)
    assert written.alt.endswith("Q . . . . / . . Q . . / . . . . . / . . . . . / . . . . .")
    assert fills(written).index(palette.YELLOW) == 1 * 5 + 2
    undone = next(
        s for s in range(step, len(animation)) if palette.PALE_RED in fills(world_at(animation, s))
    )
    assert fills(world_at(animation, undone)).index(palette.PALE_RED) == 4 * 5 + 3


def test_marks_and_the_stack_are_laid_over_a_grid():
    animation = film_of("islands")
    cells = fills(world_at(animation, step_of(animation, "(0,4)")))
    assert [divmod(at, 5) for at, fill in enumerate(cells) if fill == palette.STONE] == [
        *((0, 0), (0, 1), (1, 0), (2, 0), (2, 1))
    ]
    assert cells.index(palette.PALE_BLUE) == 4


def test_a_graph_has_its_three_colours():
    animation = film_of("has_cycle")
    white, grey, black = palette.WHITE, palette.STONE, palette.BLACK
    assert fills(world_at(animation, step_of(animation, "e"))) == [
        grey,
        black,
        black,
        grey,
        white,
        white,
    ]


def test_a_tree_has_the_present_node_and_the_results_so_far():
    animation = film_of("max_depth")
    picture = world_at(animation, step_of(animation, "10"))
    assert picture.alt.endswith("8, 3, 10, 1, 6, 14, 4")
    assert fills(picture)[:3] == [palette.PALE_BLUE, palette.STONE, palette.BLUE]
    assert sorted(each for each in texts(picture.svg()) if "→" in each) == ["→1", "→1", "→2", "→3"]


def looks(name):
    trace = watch(*calls()[name])
    nodes = [step for step in range(len(trace)) if trace[step].kind == "push"]
    found = [style_at(trace, Node(node, -1, 0), len(trace))._replace(result="") for node in nodes]
    return [(trace.label(node), look) for node, look in zip(nodes, found, strict=True)]


@pytest.mark.parametrize(("name", "hits"), [("fibonacci", "123"), ("stairs", "23")])
def test_a_cache_hit_is_a_leaf_that_says_so(name, hits):
    assert [label for label, look in looks(name) if look == palette.CACHED] == [
        f"n={n}" for n in hits
    ]


def test_calls_that_return_at_once_are_marked():
    kinds = [look for _, look in looks("flood")]
    assert (kinds.count(palette.RETURNED), kinds.count(palette.AT_ONCE)) == (6, 4 * 6 + 1 - 6)


def test_variables_begin_with_what_changed():
    animation = film_of("permute", by="line")
    words = texts(animation.draw(step_of(animation, "+2") - 1).picture().svg())
    variables = words[words.index("Variables") + 1 :]
    assert variables[0] == "self.path = [1, 2]"
    assert not any("unused_field" in each for each in variables)


def test_a_docstring_is_folded_and_keywords_are_coloured():
    left = film_of("permute").draw(0).columns[0].svg()
    assert '    """Return every order of the numbers. …"""' in texts(left)
    assert not any("Each number" in each for each in texts(left))
    assert re.search(rf'fill="{palette.PURPLE}"[^>]*>return<', left)


def test_label_and_show_override_the_choices():
    assert names(film_of("rat", label="moves")).startswith("rat() '' R RD")
    assert names(film_of("queens", label="row")).startswith("queens() row=0 row=1")
    assert names(film_of("word_search", label="i, j, k")).startswith("word_search() 0,0,0 0,1,1")
    assert drawn(film_of("rat", show="visited")).startswith("grid:visited")
    assert drawn(film_of("colouring", show="colours")) == "colours"
    with pytest.raises(ValueError, match="maze"):
        film_of("rat", show="grid")
    with pytest.raises(TypeError, match="label="):
        film_of("rat", label=len)
    with pytest.raises(TypeError, match="label="):
        stepper(Frogs(1), label="state")


def test_a_learners_text_stays_text():
    def spell(letters, so_far=""):
        for at, letter in enumerate(letters):  # <b>
            spell(letters[at + 1 :], so_far + letter)

    animation = stepper(watch(spell, "<b&"))._animation
    assert "+<" in texts(animation.draw(2).picture().svg()) and "<b>" not in animation.draw(
        2
    ).sheet(False)


@pytest.mark.parametrize(
    "graph", [nx.petersen_graph(), nx.gn_graph(9, seed=1), nx.empty_graph(3), nx.path_graph(200)]
)
def test_a_graph_is_drawn_alike_from_each_form(graph):
    picture = draw_value(graph)
    assert picture.body == draw_value(nx.to_dict_of_lists(graph)).body
    assert bool(picture.note) == (len(graph) > 40)
    assert {(a, b) for a, around in edges_of(graph).items() for b in around} == set(
        graph.to_directed().edges
    )


def test_other_lists_are_not_taken_for_graphs():
    for value in [[], [0], [1], [0, 1]], {"2": ["a", "b"], "3": ["d"]}, grids.newspaper():
        assert not draw_value(value).alt.startswith("A graph")
    assert draw_value(graphs.small_tree()).alt.endswith("8, 3, 10, 1, 6, 14, 4")


def test_equal_items_still_name_their_calls():
    animation = stepper(watch(choices.Solution().permute, [1, 2, 2]))._animation
    assert names(animation).startswith("permute() [] +1 +2 #1 +2 +2 #2")


def test_draw_tree_writes_each_call_with_its_result():
    written = [each.get_text() for each in draw_tree(watch(choices.stairs, 3, {})).texts]
    assert {"n=3→3", "n=2→2", "n=1→1★", "n=0→1★"} <= {*written}
