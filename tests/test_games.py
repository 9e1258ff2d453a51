import pytest

from puzzlelib import Frogs, Jugs, Maze, Pipes, Queens, play, predict, record, solve
from puzzlelib.view.games.quiz import Quiz
from tests.support import PIPES, Graph, buttons, press, random_graph, shown


def test_frogs_illegal_stuck_undo_and_solved():
    game = play(Frogs(3))
    for stone, words in (
        (0, "jump 2 frogs"),
        (3, "empty"),
        (2, "Move 1"),
        (3, "backwards"),
        (0, "Stuck"),
    ):
        press(game, f"Stone {stone}")
        assert words in shown(game)
    press(game, "Hint")
    assert "Undo 1 move" in shown(game)
    press(game, "Reset")
    for state in solve(Frogs(3)).path[1:]:
        press(game, f"Stone {state.index('_')}")
    assert "Solved in 15 moves" in shown(game)
    assert "_RRRLLL✕" in shown(game), "the tree keeps the earlier try"
    press(game, "Undo")
    assert "Solved" not in shown(game)


@pytest.mark.parametrize(
    "puzzle", [Frogs(2), Jugs(), Queens(6), Maze.parse("S...\n....\nG..."), Frogs(7)]
)
def test_following_hints_wins(puzzle):
    game = play(puzzle)._game
    for _ in range(len(solve(puzzle).path) - 1):
        game.hint()
        for child in game.hinted:
            game.move(child)
    assert game.message.startswith("Solved")


@pytest.mark.parametrize("size", [1, 3, 6, 20])
def test_following_hints_wins_the_pipes(size):
    for seed in range(4):
        widget = play(Pipes.random(size, size, seed=seed, solvable=True))
        for _ in range(12 * size * size):
            widget._game.hint()
            if not widget._game.hinted:
                break
            widget._game.click(widget._game.hinted[0])
        press(widget, "Hint")
        assert "Solved" in shown(widget)


def test_pipes_tree_stuck_undo_and_reset():
    game = play(Pipes.example())
    start = game._screen.value
    press(game, "Tile (1, 3)")
    assert "is a tree" in shown(game)
    press(game, "Tile (0, 1)")
    assert "Stuck: the water runs off the board" in shown(game)
    press(game, "Undo")
    assert "stops at tile (1, 1)" in shown(game)
    press(game, "Tile (0, 0)")
    press(game, "Reset")
    assert game._screen.value == start
    hopeless = play(Pipes(PIPES["boards"][2]["grid"]))
    press(hopeless, "Hint")
    assert "no route" in shown(hopeless)


def test_any_puzzle_is_played_by_choosing_a_child():
    game = play(Graph({0: range(1, 31)}, [14]))
    press(game, "Other moves (30")
    press(game, "14")
    assert "Solved in 1 move" in shown(game)


def test_an_error_in_a_click_shows_in_the_widget():
    game = play(Graph({0: [1], 1: None}))
    press(game, "1")
    assert "must return a list" in game._trouble.value and game._trouble.layout.display is None
    press(game, "Undo")
    assert game._trouble.layout.display == "none"


def test_quiz_answers_are_what_the_search_did():
    kinds = set()
    for seed in range(150):
        trace = record(random_graph(seed, 9), all_solutions=True)
        for question in Quiz(trace.timeline, 30).questions:
            push = next(step for step in trace[question.step + 1 :] if step.kind == "push")
            assert question.options[question.answer] == str(
                push.stack[-1 if question.about_push else -2]
            )
            assert len(question.options) == len(question.verdicts) <= 6
            kinds.add(question.about_push)
    assert kinds == {True, False}


def test_predict_explains_scores_and_hides_the_future():
    quiz = predict(Frogs(2), questions=2)
    assert "RRL_L" not in shown(quiz)
    press(quiz, "R_RLL")
    assert "must wait its turn" in shown(quiz)
    press(quiz, "Next")
    assert [button.description for button in buttons(quiz)] == ["RRLL_", "R_LRL", "Next"]
    press(quiz, "RRLL_")
    press(quiz, "Next")
    assert "1 of 2 right" in shown(quiz)
    assert "nothing to predict" in shown(predict(Graph({0: [1]}, [1])))
