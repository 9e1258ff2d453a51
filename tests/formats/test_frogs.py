import pytest

from puzzlelib import Frogs, solve
from tests.formats.support import assert_refused
from tests.support import FROGS


@pytest.mark.parametrize(
    ("text", "start"),
    [(case["text"], case["start"]) for case in FROGS["typed"]]
    + [
        ("R R   L L", "RR_LL"),
        ("RR _ LL", "RR_LL"),
        ("R L", "R_L"),
        ("['R', ' ', 'L']", "R_L"),
        ("R,R,,L,L", "RR_LL"),
        ("R|R|_|L|L", "RR_LL"),
        ("Rr_Ll", "RR_LL"),
        ("ＲＲ＿ＬＬ", "RR_LL"),
        ("Frog puzzle\n\nRR_LL\n", "RR_LL"),
        ('start = "RR_LL"', "RR_LL"),
        ("green green gap brown brown", "RR_LL"),
        ("1 1 0 -1 -1", "RR_LL"),
        ("RRR, _, LL", "RRR_LL"),
        ('"RR_LL",', "RR_LL"),
        ("`RR_LL`", "RR_LL"),
        ("-> -> _ <- <-", ">>_<<"),
        ("➡️➡️_⬅️⬅️", "➡➡_⬅⬅"),
        ("AA-aa", "AA_aa"),
        ("a,a,0,A", "aa_A"),
        ("Rr-Ll", "RR_LL"),
        ("Is this right?\n```\nGG-BB\n```\nThanks!", "GG_BB"),
        ("start = R.LL\nok?", "R_LL"),
        ("DFS\nRxL", "R_L"),
        ("第1关\nRR_LL", "RR_LL"),
        ("HW 3\n[R, _, L]", "R_L"),
        ("# Source: Ann\nsize: 2 2\nRR_LL", "RR_LL"),
        ("0 1 2 3 4\nR R _ L L", "RR_LL"),
        ("[G][G][ ][B][B]", "GG_BB"),
    ],
)
def test_typed_frogs(text, start):
    assert Frogs.parse(text).start == start


def test_which_way_frogs_hop():
    assert Frogs.parse("LL_RR").goal == "RR_LL"
    assert Frogs.parse("><_><").goal == "<<_>>"
    assert Frogs.parse("RL_RL", rightward="R").children("RL_RL") == ["RLLR_", "_LRRL"]
    assert Frogs.parse("RL_RL", rightward="L").children("RL_RL") == ["RLR_L", "R_LRL"]
    for facing_away in "<<_>>", "<- _ ->", "⇐_⇒", "👈_👉", "<-,_,->":
        assert solve(Frogs.parse(facing_away)).nodes == 1
    assert Frogs.parse("RL-RL", rightward="R").start == "RL_RL"


@pytest.mark.parametrize(
    "text", ["RR_LL -> LL_RR", "RR_LL to LL_RR", "RR_LL\nLL_RR", "RRxLL\nLLxRR", "RRrLL"]
)
def test_frogs_that_are_not_one_position(text):
    with pytest.raises(ValueError):
        Frogs.parse(text)


@pytest.mark.parametrize("case", FROGS["refused"])
def test_refusals_give_the_cause_and_the_place(case):
    assert_refused(Frogs.parse, case["text"], *case["holds"])


@pytest.mark.parametrize(
    "text", ["I am here", "3 vs 4", "3 4", "3 x 4", "3-4", "cat", "you, and, me", "RRLL\nR_L"]
)
def test_words_and_counts_are_no_frogs(text):
    with pytest.raises(ValueError):
        Frogs.parse(text)


@pytest.mark.parametrize("text", ["RxL", "R - L", "1 0 2", "green gap brown", "3_4"])
def test_one_frog_a_side(text):
    assert len(solve(Frogs.parse(text)).path) == 4
