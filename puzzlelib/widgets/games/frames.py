"""Frames of games and quizzes under way."""

from dataclasses import replace
from itertools import islice

from puzzlelib.pictures import palette
from puzzlelib.pictures.boards.board import Board, Scene
from puzzlelib.pictures.palette import NodeStyle
from puzzlelib.pictures.svg import Box, Picture, fit, panel, placed
from puzzlelib.pictures.trees.layout import Node
from puzzlelib.pictures.trees.panel import TreePanel
from puzzlelib.search.validation import children_of
from puzzlelib.trace.trace import Trace
from puzzlelib.widgets.frames.frame import WHOLE_COLUMN, Frame, column
from puzzlelib.widgets.frames.search import SearchAnimation, board_over_stack, inside
from puzzlelib.widgets.frames.stack_panel import pile, rows_in
from puzzlelib.widgets.games.game import Game
from puzzlelib.widgets.games.quiz import Quiz

_HERE = palette.ON_STACK._replace(legend="your moves")
_UNDONE = palette.DONE._replace(legend="taken back")
_STUCK = palette.DEAD_END._replace(legend="stuck")
_MOODS = {
    "playing": ("PLAY", palette.BLUE),
    "solved": ("SOLVED", palette.DARK_GREEN),
    "stuck": ("STUCK", palette.RED),
    "refused": ("NO", palette.MUTED),
    "hint": ("HINT", palette.BROWN),
}


def draw_game(game: Game, board: Board) -> Frame:
    word, colour = _MOODS[game.mood]
    if (tries := game.tries()) is None:
        return Frame(word, game.message, colour, [_board(game, board, WHOLE_COLUMN, "")])
    above, below = board_over_stack(board, [Scene([board.puzzle.start])])
    timeline = tries.timeline
    moves = [
        (tries.label(node), f"move {timeline.depth(node)}" if node else "")
        for node in islice(timeline.ancestry(timeline.top), rows_in(below))
    ]
    listed = panel(below, "Your moves, latest first") + pile(moves, timeline.heights[-1], below)
    return Frame(
        word, game.message, colour, [_board(game, board, above, listed), _tree(tries, board)]
    )


def _board(game: Game, board: Board, box: Box, under: str) -> Picture:
    room = inside(box)
    drawn = board.draw(game.scene(), room.room)
    x, y, scale = fit(drawn, room)
    spots = [
        spot._replace(box=Box(x + left * scale, y + top * scale, across * scale, down * scale))
        for spot in drawn.spots
        for left, top, across, down in [spot.box]
    ]
    return replace(
        column(panel(box, "Board") + placed(drawn, room) + under, drawn.alt), spots=spots
    )


def _tree(tries: Trace, board: Board) -> Picture:
    timeline = tries.timeline

    def restyle(node: Node, style: NodeStyle) -> NodeStyle:
        if style not in (palette.ON_STACK, palette.DONE, palette.DEAD_END):
            return style
        if not any(True for _ in children_of(board.puzzle, timeline.states[node.step])):
            return _STUCK
        return _HERE if style == palette.ON_STACK else _UNDONE

    title = "What you have tried"
    tree = TreePanel(tries, WHOLE_COLUMN, title)
    return column(tree.draw(len(timeline) - 1, restyle=restyle, ring=timeline.top), title)


def draw_quiz(quiz: Quiz, animation: SearchAnimation) -> Frame:
    question = quiz.question
    if question is None:
        word, colour = "DONE", palette.MUTED
        columns = animation.columns(quiz.questions[-1].reveal if quiz.questions else 0, True)
    elif quiz.guessed is None:
        word, colour = "PREDICT", palette.BLUE
        columns = animation.columns(question.step, True, secret_stack=question.about_push)
    else:
        right = quiz.guessed == question.answer
        word, colour = ("RIGHT", palette.DARK_GREEN) if right else ("NO", palette.RED)
        columns = animation.columns(question.reveal, True, secret_stack=question.about_push)
    return Frame(word, quiz.message, colour, columns)
