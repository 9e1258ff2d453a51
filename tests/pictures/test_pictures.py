import io
import itertools
import os
import re

import matplotlib.pyplot as plt
import pytest
from PIL import Image

from puzzlelib import (
    Frogs,
    Jugs,
    Maze,
    Pipes,
    Queens,
    draw_graph,
    draw_moves,
    draw_path,
    draw_state,
    draw_tree,
    record,
    solve,
)
from puzzlelib.pictures import palette
from puzzlelib.pictures.plots.fonts import lettering
from puzzlelib.pictures.svg import Picture, text
from puzzlelib.pictures.trees.folding import folded
from puzzlelib.pictures.trees.layout import squeezed, tidy, widest_level
from puzzlelib.pictures.trees.paging import DOT, Pager
from tests.support import Graph, random_graph, texts
from tools.samples import Chain, open_maze

needs_fonts = pytest.mark.skipif(
    bool(lettering("农⭐🔴").stand_ins) and not os.environ.get("CI"),
    reason="no fonts for Chinese and emoji",
)
PUZZLES = [Frogs(3), Pipes.example(), Maze.parse("S..\n.#.\n..G"), Jugs(), Queens(5)]
WIDE = Graph({0: range(1, 1001)}, [1000])


def boxes(ax):
    ax.figure.canvas.draw()
    return [
        (each.get_text(), each.get_bbox_patch().get_window_extent())
        for each in ax.texts
        if each.get_bbox_patch()
    ]


@pytest.mark.parametrize(
    "make",
    [
        lambda: Frogs(3),
        lambda: Frogs(6),
        lambda: Queens(8),
        lambda: WIDE,
        lambda: Chain(5000),
        lambda: record(Jugs()),
        lambda: Pipes.random(7, 7, seed=28),
        lambda: Graph({}),
    ],
)
def test_trees_are_legible_and_count_what_they_hide(make):
    subject = make()
    trace = subject if hasattr(subject, "tree") else record(subject, all_solutions=True)
    ax = draw_tree(subject)
    drawn = boxes(ax)
    assert not any(one.overlaps(other) for (_, one), (_, other) in itertools.combinations(drawn, 2))
    assert min(each.get_fontsize() for each in ax.texts) >= 7 and ax.get_legend()
    hidden = [int(words[1:].replace(",", "")) for words, _ in drawn if words.startswith("▴")]
    skipped = sum(each.get_text() == palette.SKIPPED.sign for each in ax.texts)
    drawn = [each for each in drawn if each[0] != "…"]
    assert len(drawn) - len(hidden) - skipped + sum(hidden) == trace.result.nodes


def test_the_whole_frog_tree_is_drawn_with_its_root_on_top():
    drawn = boxes(draw_tree(Frogs(3)))
    assert len(drawn) == 109
    assert max(drawn, key=lambda each: each[1].y0)[0] == "RRR_LLL"


def test_a_given_axes_is_used():
    _, ax = plt.subplots(figsize=(5, 4))
    assert draw_tree(Frogs(3), ax=ax) is ax
    assert not any(a.overlaps(b) for (_, a), (_, b) in itertools.combinations(boxes(ax), 2))


def assert_laid_out(nodes, widths, places, room):
    """Each level is in search order, so no edges cross, and nothing overlaps or sticks out."""
    for level in {node.level for node in nodes}:
        edge = 0
        for node, width, place in zip(nodes, widths, places, strict=True):
            if node.level == level:
                assert place - width / 2 > edge - 1e-6
                edge = place + width / 2
        assert edge < room + 1e-6


def test_layouts_keep_search_order_so_no_edges_cross():
    for seed in range(100):
        nodes = folded(record(random_graph(seed, 9), all_solutions=True).timeline, bool, 30)
        widths = [1 + node.step % 3 for node in nodes]
        assert_laid_out(nodes, widths, tidy([node.parent for node in nodes], widths), 1e9)
        room = widest_level(nodes, widths)
        assert_laid_out(nodes, widths, squeezed(nodes, widths, room), room)


@pytest.mark.slow
@pytest.mark.parametrize("puzzle", [Queens(6), Frogs(5), open_maze(4), WIDE, Chain(500), Jugs()])
@pytest.mark.parametrize(
    ("widest", "room", "levels"), [(20, 455, 16), (160, 455, 16), (160, 250, 6)]
)
def test_pages_label_the_path_and_count_every_node(puzzle, widest, room, levels):
    timeline = record(puzzle, all_solutions=True, budget=1500).timeline
    pager = Pager(timeline, lambda step: 30 + step * 7 % widest, room, levels)
    for step in range(0, len(timeline), 11):
        page = pager.page_of(step)
        nodes, widths = pager.nodes(page)
        assert step in page and pager.page_of(page[-1]) == page
        assert [node.parent for node in nodes].count(-1) == 1
        assert max(node.level for node in nodes) < levels
        width_of = {node.step: width for node, width in zip(nodes, widths, strict=True)}
        assert timeline.subject(step) in width_of
        assert DOT not in map(width_of.get, timeline.ancestry(timeline.subject(step)))
        visits = [node for node in nodes if not node.is_fold and timeline.kind(node.step) == "push"]
        counted = len(visits) + sum(node.hidden for node in nodes)
        assert counted == timeline.pushes[page[-1]] - timeline.pushes[nodes[0].step] + 1
        if room > 2 * (30 + widest) + 58:
            assert_laid_out(nodes, widths, squeezed(nodes, widths, room), room)


def test_the_graph_has_each_state_once():
    graph, tree = draw_graph(Frogs(2))
    assert (len(boxes(graph)), len(boxes(tree))) == (23, 33)
    assert "a part" in draw_graph(Queens(6))[0].get_title()


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
def test_puzzles_and_results_show_as_pictures_with_text(puzzle):
    for shown in puzzle, solve(puzzle):
        data, _ = shown._repr_mimebundle_()
        assert data["text/plain"] == repr(shown) and "image/png" in data
        assert re.search(r'alt="[^"]{10}', data["text/html"])
    path = solve(puzzle).path
    assert draw_state(puzzle, path[0]).svg() != draw_state(puzzle, path[1]).svg()
    assert len(Image.open(io.BytesIO(draw_moves(puzzle, path[1]).png())).getcolors()) > 20


def test_big_boards_show_a_part_and_say_so():
    for puzzle in Frogs(100), Pipes.random(200, 200, seed=0), open_maze(300), Queens(60):
        assert any("Showing" in words for words in texts(draw_state(puzzle, puzzle.start).svg()))
    assert "Showing" in texts(draw_path(Chain(500), range(501)).svg())[0]


@pytest.mark.parametrize("odd", ["<b>&</b>", r"$\oops$", '"><script>', "a\x00b"])
def test_a_users_text_stays_text(odd):
    puzzle = Graph({odd: ["end"]}, ["end"], start=odd)
    assert odd.replace("\x00", "\ufffd") in texts(draw_path(puzzle, solve(puzzle).path).svg())
    assert "<script>" not in solve(puzzle)._repr_mimebundle_()[0]["text/html"]
    assert odd.replace("\x00", "●") in dict(boxes(draw_tree(puzzle)))


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize("row", ["🔴_🔵", "青_蛙", "\U0010fffc_\U0010fffd"])
def test_no_state_is_drawn_as_empty_boxes(row):
    ax = draw_tree(Graph({row: [row[::-1]]}, start=row))
    assert len(dict(boxes(ax))) == 2 or len(ax.artists) == 2


@needs_fonts
def test_chinese_and_emoji_come_out_in_matplotlib():
    assert "(农夫,狼)" in dict(boxes(draw_tree(Graph({}, start=("农夫", "狼")))))
    (pasted,) = draw_tree(Graph({}, start="🔴")).artists
    pixels = pasted.offsetbox.get_data()
    assert ((pixels[..., 0] > 0.8) & (pixels[..., 1] < 0.4)).mean() > 0.2


def ink(picture):
    """Where a picture's PNG is not paper, leaving out its border."""
    image = Image.open(io.BytesIO(picture.png(1))).convert("L")
    inner = image.crop((4, 4, image.width - 4, image.height - 4))
    return inner.point(lambda shade: 255 * (shade < 200))


@needs_fonts
def test_chinese_and_emoji_come_out_in_a_png():
    def written(words):
        return ink(Picture(text(10, 30, words, 20, mono=True), 300, 50, ""))

    assert len({written(letter).tobytes() for letter in "⭐⬛✅❌农狼"}) == 6
    assert written("    x  # 加一").getbbox()[0] == written("    x  # abcd").getbbox()[0]


@needs_fonts
def test_a_chinese_reason_fits_its_picture():
    puzzle = Graph({})
    puzzle.refused_moves = lambda state: [("带狼过河", "羊会把菜吃掉" * 14)]
    drawn = ink(draw_moves(puzzle, 0))
    assert 600 < drawn.getbbox()[2] < drawn.width - 4


@pytest.mark.parametrize("font", ["", 'font-family="sans-serif"'])
def test_the_text_of_a_puzzles_own_svg_comes_out_in_a_png(font):
    puzzle = Graph({})
    puzzle.picture = lambda _: f'<svg width="60" height="30"><text y="20" {font}>Hi</text></svg>'
    assert ink(draw_state(puzzle, 0)).getbbox()


def test_a_puzzles_own_picture():
    puzzle = Graph({})
    puzzle.picture = lambda state: (
        '<svg width="40" height="40"><rect width="40" height="40" fill="#f00"/></svg>'
    )
    image = Image.open(io.BytesIO(draw_state(puzzle, 0).png())).convert("RGB")
    assert image.getpixel((image.width // 2, 40)) == (255, 0, 0)
    puzzle.picture = lambda state: "a b\n<c>"
    assert texts(draw_state(puzzle, 0).svg()) == ["a b", "<c>"]


def test_text_on_each_kind_of_node_has_enough_contrast():
    def light(colour):
        parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        linear = [
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    for look in (each for each in vars(palette).values() if isinstance(each, palette.NodeStyle)):
        darker, lighter = sorted([light(look.fill), light(look.ink)])
        assert lighter / darker >= 4.5, look
