import pytest

from puzzlelib import (
    Frogs,
    Jugs,
    Maze,
    Pipes,
    Queens,
    play,
    predict,
    record,
    record_breadth_first,
    solve,
)
from puzzlelib.widgets.games.quiz import Quiz
from tests.support import PIPES, Graph, buttons, on_screen, press, random_graph, shown


def mood_after(widget, words):
    press(widget, words)
    assert widget.game.message in shown(widget) and widget._trouble.layout.display == "none"
    return widget.game.mood


def test_frogs_illegal_stuck_undo_and_solved():
    game = play(Frogs(3))
    moods = [mood_after(game, f"Stone {stone}") for stone in (0, 3, 2, 3, 0)]
    assert moods == ["refused", "refused", "playing", "refused", "stuck"]
    assert mood_after(game, "Hint") == "hint"
    assert game.game.message == "There is no way to the goal from here. Undo 1 move."
    press(game, "Reset")
    moods = [mood_after(game, f"Stone {state.index('_')}") for state in solve(Frogs(3)).path[1:]]
    assert moods == ["playing"] * 14 + ["solved"]
    assert "_RRRLLL ✕" in shown(game), "the tree keeps the earlier try"
    assert mood_after(game, "Undo") == "playing"
    press(game, "Reset")
    press(game, "Reset")
    assert "_RRRLLL" not in shown(game)


def test_a_subclass_is_played_by_its_own_rules():
    class Stepping(Frogs):
        def children(self, state):
            gap = state.index("_")
            return [each for each in super().children(state) if abs(each.index("_") - gap) == 1]

    class NeverDown(Pipes):
        def children(self, state):
            return [child for child in super().children(state) if child[0] <= state[0]]

    game = play(Stepping(2))
    assert [mood_after(game, "Stone 0"), mood_after(game, "Stone 1")] == ["refused", "playing"]
    assert play(Pipes([[3], [1]])).game.mood == "solved"
    assert play(NeverDown([[3], [1]])).game.mood == "stuck"


@pytest.mark.parametrize(
    "puzzle", [Frogs(2), Jugs(), Queens(6), Maze.parse("S...\n....\nG..."), Frogs(7)]
)
def test_following_hints_wins(puzzle):
    game = play(puzzle).game
    for _ in range(len(solve(puzzle).path) - 1):
        game.hint()
        for child in game.hinted:
            game.move(child)
    assert game.mood == "solved"


@pytest.mark.parametrize("size", [1, 3, 6, pytest.param(20, marks=pytest.mark.slow)])
def test_following_hints_wins_the_pipes(size):
    for seed in range(4):
        widget = play(Pipes.random(size, size, seed=seed, solvable=True))
        for _ in range(12 * size * size):
            widget.game.hint()
            if not widget.game.hinted:
                break
            widget.game.click(widget.game.hinted[0])
        assert mood_after(widget, "Hint") == "solved"


def test_a_large_board_gets_a_hint():
    assert mood_after(play(Pipes.random(170, 170, seed=1, solvable=True)), "Hint") == "hint"


def test_pipes_tree_stuck_undo_and_reset():
    game = play(Pipes.example())
    start = on_screen(game)
    moods = [mood_after(game, words) for words in ("Tile (1, 3)", "Tile (0, 1)", "Undo")]
    assert moods == ["refused", "stuck", "playing"]
    assert game.game.water()[-1][:2] == (1, 1)
    press(game, "Tile (0, 0)")
    press(game, "Reset")
    assert on_screen(game) == start
    hopeless = play(Pipes(PIPES["boards"][2]["grid"]))
    assert mood_after(hopeless, "Hint") == "hint" and not hopeless.game.hinted


def test_any_puzzle_is_played_by_choosing_a_child():
    game = play(Graph({0: range(1, 31)}, [14]))
    press(game, "Other moves (30")
    assert mood_after(game, "14") == "solved"


def test_a_game_resumes_only_if_its_puzzle_is_the_same():
    earlier = play(Frogs(2)).game
    earlier.click(1)
    for puzzle, moves in (Frogs(2), 1), (Frogs(3), 0):
        game = play(puzzle).game
        game.resume(earlier)
        assert len(game.path) - 1 == moves


def test_an_error_in_a_click_shows_in_the_widget():
    game = play(Graph({0: [1], 1: None}))
    press(game, "1")
    assert "TypeError: children(1)" in on_screen(game)
    press(game, "Undo")
    assert "TypeError" not in on_screen(game)


def test_quiz_answers_are_what_the_search_did():
    kinds = set()
    for seed in range(150):
        trace = record(random_graph(seed, 9), all_solutions=True)
        for question in Quiz(trace, 30).questions:
            push = next(step for step in trace[question.step + 1 :] if step.kind == "push")
            assert question.options[question.answer] == str(
                push.stack[-1 if question.about_push else -2]
            )
            assert len(question.options) == len(question.verdicts) <= 6
            kinds.add(question.about_push)
    assert kinds == {True, False}


def test_predict_explains_scores_and_hides_the_future():
    widget = predict(Frogs(2), questions=2)
    quiz = widget._quiz
    assert "RRL_L" not in shown(widget)
    press(widget, "R_RLL")
    assert quiz.message == "R_RLL must wait its turn. RRL_L is the first child that is left to try."
    press(widget, "Next")
    assert [button.description for button in buttons(widget)][2:] == [
        "RRLL_: the frog on stone 4 steps left",
        "R_LRL: the frog on stone 1 jumps right",
    ]
    press(widget, "RRLL_")
    for _ in range(2):  # A double click on the last Next must not lose the score.
        press(widget, "Next")
        assert (quiz.score, quiz.number, quiz.question) == (1, 2, None)
    assert quiz.message in shown(widget)
    press(widget, "Start again")
    assert (quiz.score, quiz.number) == (0, 0)
    assert not predict(Graph({0: [1]}, [1]))._quiz.questions


def test_predict_points_a_breadth_first_trace_to_the_stepper():
    with pytest.raises(TypeError, match=r"stepper\(trace\)"):
        predict(record_breadth_first(Frogs(2)))
