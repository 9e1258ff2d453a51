"""Still pictures of a puzzle, a state, a path and a result."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from puzzlelib.describe.text import columns, label, titled
from puzzlelib.language import N_, commas, sentences, tr, trn
from puzzlelib.pictures import palette, svg
from puzzlelib.pictures.boards import board_for
from puzzlelib.pictures.boards.board import PAGE, Board, Captioned, Scene
from puzzlelib.pictures.shapes import draw_value
from puzzlelib.pictures.svg import NOTE, SANS_LETTER, SMALL, TEXT, Box, Picture, Size
from puzzlelib.search.puzzle import Puzzle, State
from puzzlelib.search.result import Result
from puzzlelib.search.validation import children_of, is_puzzle, require_puzzle
from puzzlelib.trace.naming import describe_move, refusals

_MOST_FRAMES, _MOST_MOVES, _LONGEST_CAPTION, _GAP = 40, 12, 30, 16
_OUTCOMES = {"solved": N_("Solved."), "unsolvable": N_("Unsolvable."), "unknown": N_("Unknown.")}


def _require_order(puzzle: Puzzle, second: Any) -> None:
    if not is_puzzle(puzzle) and is_puzzle(second):
        raise TypeError(tr("The two arguments are swapped. Give the puzzle first."))
    require_puzzle(puzzle)


def _board_with(puzzle: Puzzle, *states: State) -> Board:
    _require_order(puzzle, states[0])
    board = board_for(puzzle)
    if type(puzzle) is getattr(board, "draws", None):  # A subclass may have states of its own.
        for state in states:
            board.puzzle.require_state(state)
    return board


def draw_state(puzzle: Puzzle, state: State) -> Picture:
    """Return a picture of one state.

    puzzle: anything with start, children and is_goal.
    state: one of its states.
    """
    return gallery([(_board_with(puzzle, state).draw(Scene([state], alone=True), PAGE), "")])


def draw_path(puzzle: Puzzle, path: Sequence[State]) -> Picture:
    """Return a picture of a path: traced on the board, before and after, or move by move.

    puzzle: anything with start, children and is_goal.
    path: a list or tuple of its states.
    """
    _require_order(puzzle, path)
    if isinstance(path, Result):
        raise TypeError(tr("Give draw_path the result's path, as in solve(puzzle).path."))
    if not isinstance(path, Sequence) or isinstance(path, str) or not path:
        said = N_(
            "draw_path needs a list of states, and got {value}. "
            "If a search returned None, it found no path to draw."
        )
        raise TypeError(tr(said, value=label(path)))
    board = _board_with(puzzle, *path)
    if summary := board.sum_up(path):
        return gallery(summary)
    shown = list(range(len(path)))
    if len(path) > _MOST_FRAMES:
        shown = shown[: _MOST_FRAMES // 2] + shown[-_MOST_FRAMES // 2 :]

    frames = [path[max(move - 1, 0) : move + 1] for move in shown]
    captions = [tr("start"), *_captions(board, dict(zip(shown[1:], frames[1:], strict=True)))]
    strip = _strip(board, list(zip(frames, captions, strict=True)), 6)
    size = trn("A path of {n} move", "A path of {n:,} moves", len(path) - 1)
    alt = titled(size, commas(label(path[at]) for at in shown))
    if len(shown) < len(path):
        heading = tr(
            "Showing the first and last {some} of {n:,} states.",
            some=_MOST_FRAMES // 2,
            n=len(path),
        )
        return headed(heading, strip, alt)
    return replace(strip, alt=alt)


def _captions(board: Board, moves: dict[int, Sequence[State]]) -> list[str]:
    """Each move's number, and its name unless that is long or only repeats the picture."""
    name = partial(describe_move, board.puzzle) if board.namer.by_state else board.namer.child
    with suppress(Exception):  # A learner's path may hold a move that the puzzle cannot describe.
        names = {number: name(parent, child) for number, (parent, child) in moves.items()}
        if all(0 < columns(each) <= _LONGEST_CAPTION for each in names.values()):
            # Translators: a move's number, and its name.
            return [tr("{n}: {move}", n=number, move=each) for number, each in names.items()]
    return [tr("move {n}", n=number) for number in moves]


def draw_moves(puzzle: Puzzle, state: State) -> Picture:
    """Return a picture of a state, its children in order, and why other moves are refused.

    puzzle: anything with start, children and is_goal.
    state: one of its states.
    """
    board = _board_with(puzzle, state)
    children = list(islice(children_of(puzzle, state), _MOST_MOVES + 1))
    namer = board.namer
    frames = [([state], titled(tr("parent"), namer.whole(state) if namer.by_state else ""))]
    names = namer.children(state, children)
    for number, (child, name) in enumerate(zip(children[:_MOST_MOVES], names, strict=False), 1):
        move = describe_move(puzzle, state, child) or name
        frames.append(([state, child], tr("child {n}: {move}", n=number, move=move)))
    lines = [f"✕ {refusal}" for refusal in refusals(puzzle, state, _MOST_MOVES)]
    if len(children) > _MOST_MOVES:
        lines.insert(0, tr("Only the first {n} children are shown.", n=_MOST_MOVES))
    if not children:
        lines.insert(0, tr("No children."))
    top = _strip(board, frames, 5)
    longest = max(map(columns, lines), default=0) * TEXT * SANS_LETTER
    width = max(top.width, min(longest + 40, PAGE.width))
    body, height = top.body, top.height - 4
    for line in lines:
        body += svg.paragraph(Box(_GAP, height, width - 2 * _GAP, 54), line, TEXT, palette.RED)
        height += 17 * len(svg.wrap(line, width - 2 * _GAP, TEXT, 3)) + 3
    every = commas(map(label, children)) or tr("none")
    alt = tr("The children of {state}: {children}.", state=label(state), children=every)
    return Picture(body, width, height + 8, "\n".join([alt, *lines]))


def draw_data(*values: Any, **captioned: Any) -> Picture:
    """Return a picture of plain data: a grid, a graph, a tree of objects, a list or a dict.

    values: what to draw, side by side. A grid is a list of rows, and a graph a dict of lists.
    captioned: more to draw, each over its name: draw_data(before=old, after=new).
    """
    wanted = [*(("", value) for value in values), *captioned.items()]
    if not wanted:
        raise TypeError(tr("draw_data needs something to draw, as in draw_data([[1, 0], [0, 1]])."))
    abreast = min(len(wanted), 3)
    room = Size((PAGE.width + _GAP) / max(abreast, 1.5) - _GAP, 300)
    frames = []
    for caption, value in wanted:
        if (picture := draw_value(value, room)) is None:
            said = N_(
                "draw_data draws grids, graphs, trees, lists and dicts, and got {value}. "
                "For a puzzle, use draw_state(puzzle, state)."
            )
            raise TypeError(tr(said, value=label(value)))
        frames.append((picture, caption))
    return gallery(frames, abreast)


def draw_itself(shown: Any) -> Picture:
    """The picture that a puzzle or a result shows at the end of a cell."""
    if not isinstance(shown, Result):
        return draw_state(shown, shown.start)
    puzzle, picture = shown.puzzle, Picture("", 0, 0, "")
    if puzzle is not None:
        picture = draw_path(puzzle, shown.path) if shown.path else draw_state(puzzle, puzzle.start)
    return headed(sentences(tr(_OUTCOMES[shown.status]), shown.reason), picture, repr(shown))


def headed(heading: str, picture: Picture, alt: str) -> Picture:
    width = max(picture.width, min(columns(heading) * 7.9 + 32, 640))
    height = 18.2 * len(svg.wrap(heading, width - 28, 14, 4)) + 12
    body = svg.paragraph(Box(14, 10, width - 28, height), heading)
    body += svg.moved(picture.body, (width - picture.width) / 2, height)
    return Picture(body, width, height + max(picture.height, 10), alt)


def _strip(board: Board, frames: Sequence[tuple[Sequence[State], str]], most: int) -> Picture:
    """As many boards abreast as can each be shown whole; or three, if no board can."""

    def drawn(abreast: int, chosen: Sequence[tuple[Sequence[State], str]]) -> Captioned:
        room = Size(_share(abreast), _share(abreast) + 10)
        return [(board.draw(Scene(path, alone=True), room), words) for path, words in chosen]

    def whole(abreast: int) -> bool:
        ends = drawn(abreast, [frames[0], frames[-1]])
        return not any(each.note or each.width > _share(abreast) + 1 for each, _ in ends)

    abreast = next(filter(whole, range(min(most, max(len(frames), 3)), 1, -1)), 3)
    return gallery(drawn(abreast, frames), abreast)


def _share(abreast: int) -> float:
    return (PAGE.width + _GAP) / abreast - _GAP


def gallery(frames: Captioned, abreast: int = 2) -> Picture:
    """Pictures in rows, each over its caption."""
    share, abreast = _share(abreast), min(abreast, len(frames))
    noted = any(picture.note for picture, _ in frames)
    longest = max(columns(caption) for _, caption in frames) * SMALL * SANS_LETTER + 4
    width = max(*(each.width for each, _ in frames), min(280 if noted else longest, share))
    lines = max(len(svg.wrap(caption, width, SMALL, 3)) for _, caption in frames)
    height = max(each.height for each, _ in frames) + (NOTE if noted else 0)
    pitch = height + 16 * lines + 12
    parts: list[str] = []
    for index, (picture, caption) in enumerate(frames):
        row, col = divmod(index, abreast)
        cell = Box(12 + col * (width + _GAP), 10 + row * pitch, width, height)
        below = Box(cell.x, cell.y + height + 1, width, 16 * lines)
        parts += (
            svg.placed(picture, cell),
            svg.paragraph(below, caption, SMALL, palette.MUTED, True),
        )
    alt = sentences(*(sentences(picture.alt, picture.note) for picture, _ in frames))
    rows = -(-len(frames) // abreast)
    return Picture("".join(parts), abreast * (width + _GAP) + 8, rows * pitch + 10, alt)
