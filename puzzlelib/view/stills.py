"""Still pictures of a puzzle, a state, a path and a result."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from puzzlelib.puzzles.maze import Maze
from puzzlelib.puzzles.pipes import Pipes
from puzzlelib.puzzles.queens import Queens
from puzzlelib.search.puzzle import Puzzle, State
from puzzlelib.search.result import Result
from puzzlelib.support.checks import children_of, require_puzzle
from puzzlelib.support.words import count, label
from puzzlelib.trace.naming import describe_move
from puzzlelib.view.boards import board
from puzzlelib.view.boards.overview import MOST_TILES, draw_overview
from puzzlelib.view.boards.scene import Scene
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.svg import Box, Picture, moved, paragraph, placed, text, wrap

WIDTH = 900
_MOST_FRAMES, _MOST_MOVES = 40, 12


def draw_state(puzzle: Puzzle, state: State) -> Picture:
    """Draw one state of a puzzle."""
    require_puzzle(puzzle)
    return gallery([(board(puzzle, Scene([state], roomy=True)), "")])


def draw_path(puzzle: Puzzle, path: Sequence[State]) -> Picture:
    """Draw a path: on one board where it can be traced there, and otherwise as a filmstrip."""
    require_puzzle(puzzle)
    if not isinstance(path, Sequence) or isinstance(path, str) or not path:
        raise TypeError(
            f"draw_path needs a list of states, and got {label(path)}. "
            "If a search returned None, it found no path to draw."
        )
    if isinstance(puzzle, Pipes):
        return gallery(_before_and_after(puzzle, path))
    if isinstance(puzzle, Maze | Queens):
        return gallery([(board(puzzle, Scene(path, roomy=True)), "")])
    shown = list(range(len(path)))
    if len(path) > _MOST_FRAMES:
        shown = shown[: _MOST_FRAMES // 2] + shown[-_MOST_FRAMES // 2 :]
    frames = [
        (
            board(puzzle, Scene(path[max(move - 1, 0) : move + 1])),
            f"move {move}" if move else "start",
        )
        for move in shown
    ]
    strip = gallery(frames, abreast=4 if frames[0][0].width > 180 else 6)
    alt = f"A path of {count(len(path) - 1, 'move')}: " + ", ".join(label(path[i]) for i in shown)
    if len(shown) < len(path):
        return headed(
            f"Showing the first and last {_MOST_FRAMES // 2} of {len(path):,} states.", strip, alt
        )
    return Picture(strip.body, strip.width, strip.height, alt)


def _before_and_after(pipes: Pipes, path: Sequence[State]) -> list[tuple[Picture, str]]:
    longest = max(pipes.rows, pipes.cols)
    after = board(pipes, Scene(path, roomy=longest <= 16))
    if 16 < longest <= MOST_TILES:
        return [(draw_overview(pipes, path), "the whole board"), (after, "the end of the route")]
    return [(board(pipes, Scene(path[:1], roomy=longest <= 16)), "before"), (after, "after")]


def draw_moves(puzzle: Puzzle, state: State) -> Picture:
    """Draw a state, its children in order, and the moves that were refused, with the reasons."""
    require_puzzle(puzzle)
    children = list(islice(children_of(puzzle, state), _MOST_MOVES + 1))
    frames = [(board(puzzle, Scene([state])), f"parent: {label(state, 24)}")]
    for number, child in enumerate(children[:_MOST_MOVES], 1):
        said = describe_move(puzzle, state, child) or label(child)
        frames.append((board(puzzle, Scene([state, child])), f"child {number}: {said}"))
    refused = islice(getattr(puzzle, "refused_moves", lambda _: ())(state), _MOST_MOVES)
    lines = [f"✕  {move} {reason}" for move, reason in refused]
    if len(children) > _MOST_MOVES:
        lines.insert(0, f"Only the first {_MOST_MOVES} children are shown.")
    if not children:
        lines.insert(0, "No children.")
    top = gallery(frames, abreast=3 if frames[0][0].width > 300 else 5)
    body = top.body + "".join(
        text(16, top.height + 10 + 20 * number, line, 13, palette.RED)
        for number, line in enumerate(lines)
    )
    width = max([top.width, *(32 + 7.2 * len(line) for line in lines)])
    alt = f"The children of {label(state)}: {', '.join(map(label, children)) or 'none'}."
    return Picture(body, width, top.height + 20 * len(lines) + 4, "\n".join([alt, *lines]))


def draw_itself(shown: Any) -> Picture:
    """The picture that a puzzle or a result shows at the end of a cell."""
    return draw_result(shown) if isinstance(shown, Result) else draw_state(shown, shown.start)


def draw_result(result: Result) -> Picture:
    puzzle = result.puzzle
    heading = f"{result.status.capitalize()}. {result.reason}"
    if puzzle is None:
        return headed(heading, Picture("", 0, 0, ""), repr(result))
    picture = draw_path(puzzle, result.path) if result.path else draw_state(puzzle, puzzle.start)
    return headed(heading, picture, repr(result))


def headed(heading: str, picture: Picture, alt: str) -> Picture:
    width = max(picture.width, min(len(heading) * 7.8 + 32, 640))
    height = 18.2 * len(wrap(heading, width - 28, 14, 4)) + 12
    body = paragraph(Box(14, 10, width - 28, height), heading)
    body += moved(picture.body, (width - picture.width) / 2, height)
    return Picture(body, width, height + max(picture.height, 10), alt)


def gallery(frames: list[tuple[Picture, str]], abreast: int = 2) -> Picture:
    """Pictures in rows, all at one scale, each over its caption."""
    abreast = min(abreast, len(frames))
    widest, tallest = max(p.width for p, _ in frames), max(p.height for p, _ in frames)
    scale = min(1, (WIDTH / abreast - 16) / widest, 640 / tallest)
    noted = any(picture.note for picture, _ in frames)
    captioned = any(caption for _, caption in frames)
    width = max(widest * scale, 260 if noted and abreast < 3 else 130 * captioned)
    lines = max(len(wrap(caption, width, 12, 3)) for _, caption in frames)
    height = tallest * scale + 28 * noted
    pitch = height + 16 * lines + 12
    parts: list[str] = []
    for index, (picture, caption) in enumerate(frames):
        row, col = divmod(index, abreast)
        cell = Box(12 + col * (width + 16), 10 + row * pitch, width, height)
        below = Box(cell.x, cell.y + height + 1, width, 16 * lines)
        parts += placed(picture, cell, scale), paragraph(below, caption, 12, palette.MUTED, True)
    alt = " ".join(f"{picture.alt} {picture.note}".strip() for picture, _ in frames)
    rows = -(-len(frames) // abreast)
    return Picture("".join(parts), abreast * (width + 16) + 8, rows * pitch + 10, alt)
