"""Pictures of games and quizzes under way."""

from puzzlelib.support.checks import children_of
from puzzlelib.view.boards import board
from puzzlelib.view.boards.pipes import draw_pipes
from puzzlelib.view.boards.scene import Scene
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.palette import Look
from puzzlelib.view.drawing.svg import Box, Picture, fit, panel, paragraph, placed, rect
from puzzlelib.view.films.film import HEIGHT, WIDTH, banner
from puzzlelib.view.films.search_film import SearchFilm
from puzzlelib.view.games.plumbing import Plumbing
from puzzlelib.view.games.quiz import Quiz
from puzzlelib.view.games.walk import Walk
from puzzlelib.view.trees.layout import Node
from puzzlelib.view.trees.tree_panel import TreePanel

_WIDTH, _TOP = 900, 56
_HERE = palette.ON_STACK._replace(legend="your moves")
_UNDONE = palette.DONE._replace(legend="taken back")


def draw_game(game: Walk | Plumbing) -> Picture:
    if isinstance(game, Plumbing):
        water = game.water()
        scene = Scene(
            water, hinted=game.hinted, roomy=max(game.puzzle.rows, game.puzzle.cols) <= 12
        )
        drawn = draw_pipes(game.puzzle, scene, game.grid)
        width, height = (
            max(min(drawn.width * 1.25 + 16, _WIDTH), 560),
            min(drawn.height * 1.25, 420),
        )
        return _with_message(game.message, drawn, Box(8, _TOP, width - 16, height), "", width)
    left, right = Box(8, _TOP, 420, 384), Box(434, _TOP, _WIDTH - 442, 384)
    tries = game.tries()

    def restyle(node: Node, look: Look) -> Look:
        if look not in (palette.ON_STACK, palette.DONE, palette.DEAD_END):
            return look
        if not any(True for _ in children_of(game.puzzle, tries.states[node.step])):
            return palette.DEAD_END._replace(legend="stuck")
        return _HERE if look == palette.ON_STACK else _UNDONE

    tree = TreePanel(tries, right, "What you have tried").draw(
        len(tries) - 1, restyle=restyle, ring=tries.tops[-1]
    )
    drawn = board(game.puzzle, Scene(game.path, hinted=game.hinted))
    return _with_message(
        game.message, drawn, left.inset(6, 28, 6), panel(left, "Board") + tree, _WIDTH
    )


def _with_message(message: str, drawn: Picture, room: Box, behind: str, width: float) -> Picture:
    fill = palette.PANEL
    for word, colour in ("Solved", palette.PALE_YELLOW), ("Stuck", palette.PALE_RED):
        fill = colour if word in message else fill
    body = (
        rect(Box(8, 7, width - 16, 43), fill, radius=5)
        + paragraph(Box(16, 9 if len(message) * 7.7 > width - 32 else 19, width - 32, 38), message)
        + behind
        + placed(drawn, room, most=1.25)
    )
    x, y, scale = fit(drawn, room, most=1.25)
    spots = [
        spot._replace(box=Box(x + left * scale, y + top * scale, across * scale, down * scale))
        for spot in drawn.spots
        for left, top, across, down in [spot.box]
    ]
    return Picture(body, width, room.y + room.height + 14, f"{message} {drawn.alt}", spots=spots)


def draw_quiz(quiz: Quiz, film: SearchFilm) -> Picture:
    question = quiz.question
    if question is None:
        word, colour = "DONE", palette.MUTED
        panels = film.panels(quiz.questions[-1].reveal if quiz.questions else 0, True)
    elif quiz.guessed is None:
        word, colour = "PREDICT", palette.BLUE
        panels = film.panels(question.step, True, secret_stack=question.about_push)
    else:
        right = quiz.guessed == question.answer
        word, colour = ("✓", palette.DARK_GREEN) if right else ("✕", palette.RED)
        panels = film.panels(question.reveal, True, secret_stack=question.about_push)
    return Picture(banner(word, quiz.message, colour) + panels, WIDTH, HEIGHT, quiz.message)
