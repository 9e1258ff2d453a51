import networkx as nx
import pytest

from puzzlelib.describe.graphs import edges_of
from puzzlelib.pictures.shapes import draw_value
from tests.watching.gallery import graphs, grids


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
