"""Frogs on stones in a pond."""

from puzzlelib.formats.frogs import GAP
from puzzlelib.puzzles.frogs import Frogs
from puzzlelib.view.boards.scene import Scene, window
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.svg import Box, Picture, Spot, circle, rect, stroke, tag, text

_STONE, _HEIGHT, _GROUND = 52, 112, 72
_BODY = "M-20-5C-22-19-11-26 1-28C7-33 19-31 23-24C25-20 19-16 14-14C11-7 5-2-4-1C-10 0-19 0-20-5Z"
_LEGS = "M-19-6C-19-17-3-19-2-10C-2-6-6-4-9-3L2-2L3 1H-15C-18 0-19-3-19-6Z"
_ARM = "M7-14L9-3L15-2L16 1H5L2-12"


def _frog(skin: str, line: str, spotted: bool) -> str:
    """A frog that faces right, with its feet at the origin."""
    spots = [(-11, -21, 1.9), (-3, -22, 2.3), (4, -19, 1.7), (-11, -10, 2.3)] if spotted else []
    outlined = "".join(tag("path", d=part) for part in (_BODY, _LEGS, _ARM))
    return (
        tag("g", outlined + circle(10, -31, 5.5, palette.PAPER), fill=skin, stroke=line)
        + circle(11.5, -31, 2.5, palette.INK)
        + stroke("M23-22Q16-19 10-22", line, 1.2)
        + "".join(circle(*spot, line) for spot in spots)
    )


_RIGHTWARD = _frog("#2fbf8f", palette.DARK_GREEN, spotted=False)
_LEFTWARD = tag("g", _frog(palette.ORANGE, palette.BROWN, spotted=True), transform="scale(-1 1)")
_ROCK = tag("ellipse", cy=7, rx=23, ry=10.5, fill="#c9ced4", stroke=palette.GREY)


def draw_frogs(frogs: Frogs, scene: Scene) -> Picture:
    state = scene.path[-1]
    if not isinstance(state, str) or state.count(GAP) != 1:
        raise ValueError(f"A state of the frogs is a string with one _, such as {frogs.start!r}.")
    gap = state.index(GAP)
    stones = window(len(state), gap, 17 if scene.roomy else 11)
    width = len(stones) * _STONE + 8

    def centre(stone: int) -> float:
        return 4 + (stone - stones[0] + 0.5) * _STONE

    parts = [rect(Box(0, _GROUND + 2, width, _HEIGHT - _GROUND - 2), palette.PALE_BLUE, radius=10)]
    spots = []
    for stone in stones:
        symbol, box = state[stone], Box(centre(stone) - _STONE / 2, 28, _STONE, _HEIGHT - 28)
        if any(child[stone] == GAP for child in scene.hinted):
            parts.append(rect(box, palette.PALE_YELLOW, palette.BROWN, 8, stroke_dasharray="5 3"))
        facing = "right" if symbol == frogs.rightward else "left"
        frog = "" if symbol == GAP else _RIGHTWARD if facing == "right" else _LEFTWARD
        parts.append(tag("g", _ROCK + frog, transform=f"translate({centre(stone):g} {_GROUND})"))
        if frog:
            parts.append(
                text(centre(stone), _GROUND + 14.5, symbol, 13, anchor="middle", bold=True)
            )
        parts.append(text(centre(stone), _HEIGHT - 6, str(stone), 14, palette.MUTED, "middle"))
        name = f"Stone {stone}: " + (f"frog facing {facing}" if frog else "empty")
        spots.append(Spot(stone, name, box))
    for before in scene.undone or scene.path[-2:-1]:
        if (landing := before.index(GAP)) != gap:
            parts.append(_hop(centre(gap), centre(landing), backwards=bool(scene.undone)))
    whole = len(stones) == len(state)
    note = "" if whole else f"Showing stones {stones[0]}–{stones[-1]} of {len(state)}."
    return Picture("".join(parts), width, _HEIGHT, f"Frogs on stones: {state}", note, spots)


def _hop(source: float, target: float, backwards: bool) -> str:
    """An arc over the frogs, from the stone that was left to the stone that was reached."""
    way = 1 if target > source else -1
    tip = target - 4 * way
    arc = f"M{source:g} 60C{source:g} 4 {tip - 14 * way:g}-2 {tip - 3 * way:g} 24"
    head = f"M{tip:g} 32l{-10 * way}-8l{12 * way}-5Z"
    colour = palette.RED if backwards else palette.BLUE
    caption = text((source + target) / 2, 4, "taken back", 14, colour, "middle")
    return (
        stroke(arc, colour, 2.5, stroke_dasharray="6 3")
        + tag("path", d=head, fill=colour)
        + caption * backwards
    )
