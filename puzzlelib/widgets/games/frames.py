"""Frames of games and quizzes under way."""

from dataclasses import replace
from itertools import islice

from puzzlelib.language import N_, tr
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

_HERE = palette.ON_STACK._replace(legend=N_("your moves"))
_UNDONE = palette.DONE._replace(legend=N_("taken back"))
_STUCK = palette.DEAD_END._replace(legend=N_("stuck"))
_MOODS = {
    "playing": (N_("PLAY"), palette.BLUE),
    "solved": (N_("SOLVED"), palette.DARK_GREEN),
    "stuck": (N_("STUCK"), palette.RED),
    "refused": (N_("NO"), palette.MUTED),
    "hint": (N_("HINT"), palette.BROWN),
}


def draw_game(game: Game, board: Board) -> Frame:
    word, colour = _MOODS[game.mood]
    if (tries := game.tries()) is None:
        return Frame(tr(word), game.message, colour, [_board(game, board, WHOLE_COLUMN, "")])
    above, below = board_over_stack(board, [Scene([board.puzzle.start])])
    timeline = tries.timeline
    moves = [
        (tries.label(node), tr("move {n}", n=timeline.depth(node)) if node else "")
        for node in islice(timeline.ancestry(timeline.top), rows_in(below))
    ]
    under = panel(below, tr("Your moves, latest first")) + pile(moves, timeline.heights[-1], below)
    columns = [_board(game, board, above, under), _tree(tries, board)]
    return Frame(tr(word), game.message, colour, columns)


def _board(game: Game, board: Board, box: Box, under: str) -> Picture:
    room = inside(box)
    drawn = board.draw(game.scene(), room.room)
    x, y, scale = fit(drawn, room)
    spots = [
        spot._replace(box=Box(x + left * scale, y + top * scale, across * scale, down * scale))
        for spot in drawn.spots
        for left, top, across, down in [spot.box]
    ]
    body = panel(box, tr("Board")) + placed(drawn, room) + under
    return replace(column(body, drawn.alt), spots=spots)


def _tree(tries: Trace, board: Board) -> Picture:
    timeline = tries.timeline

    def restyle(node: Node, style: NodeStyle) -> NodeStyle:
        if style not in (palette.ON_STACK, palette.DONE, palette.DEAD_END):
            return style
        if not any(True for _ in children_of(board.puzzle, timeline.states[node.step])):
            return _STUCK
        return _HERE if style == palette.ON_STACK else _UNDONE

    title = tr("What you have tried")
    tree = TreePanel(tries, WHOLE_COLUMN, title)
    return column(tree.draw(len(timeline) - 1, restyle=restyle, ring=timeline.top), title)


def draw_quiz(quiz: Quiz, animation: SearchAnimation) -> Frame:
    question = quiz.question
    if question is None:
        word, colour = tr("DONE"), palette.MUTED
        columns = animation.columns(quiz.questions[-1].reveal if quiz.questions else 0, True)
    elif quiz.guessed is None:
        word, colour = tr("PREDICT"), palette.BLUE
        columns = animation.columns(question.step, True, secret_stack=question.about_push)
    else:
        right = quiz.guessed == question.answer
        word, colour = (tr("RIGHT"), palette.DARK_GREEN) if right else (tr("NO"), palette.RED)
        columns = animation.columns(question.reveal, True, secret_stack=question.about_push)
    return Frame(word, quiz.message, colour, columns)
