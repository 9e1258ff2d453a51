import pytest

from puzzlelib import (
    GaveUp,
    Jugs,
    Queens,
    estimate,
    record,
)
from tests.support import Graph
from tools.samples import Chain


def test_estimate():
    assert estimate(Graph({0: [1, 2], 1: [3, 4], 2: [3, 4]}), probes=1, seed=0) == 7
    assert estimate(Queens(8), probes=3000, seed=0) == pytest.approx(2057, rel=0.05)
    nodes = record(Jugs(), all_solutions=True).result.nodes
    assert estimate(Jugs(), probes=3000, seed=0) == pytest.approx(nodes, rel=0.1)
    with pytest.raises(GaveUp):
        estimate(Chain(-1), probes=1, seed=0, budget=500)
