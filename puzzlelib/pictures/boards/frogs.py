"""Frogs on stones in a pond."""

from puzzlelib.formats.frogs import GAP
from puzzlelib.language import N_, tr
from puzzlelib.pictures import palette, svg
from puzzlelib.pictures.boards.board import Board, Scene
from puzzlelib.pictures.grid import window
from puzzlelib.pictures.svg import SMALL, TEXT, Box, Hotspot, Picture, Size
from puzzlelib.puzzles.frogs import Frogs

_STONE, _GROUND, _SHORE = 52, 80, 100  # as drawn, before scaling
_LEAST, _MOST = 26, 68  # the width of a stone on the page
_BODY = "M-20-5C-22-19-11-26 1-28C7-33 19-31 23-24C25-20 19-16 14-14C11-7 5-2-4-1C-10 0-19 0-20-5Z"
_LEGS = "M-19-6C-19-17-3-19-2-10C-2-6-6-4-9-3L2-2L3 1H-15C-18 0-19-3-19-6Z"
_ARM = "M7-14L9-3L15-2L16 1H5L2-12"


def _frog(skin: str, line: str, spotted: bool) -> str:
    """A frog that faces right, with its feet at the origin."""
    spots = [(-11, -21, 1.9), (-3, -22, 2.3), (4, -19, 1.7), (-11, -10, 2.3)] if spotted else []
    outlined = "".join(svg.tag("path", d=part) for part in (_BODY, _LEGS, _ARM))
    return (
        svg.tag("g", outlined + svg.circle(10, -31, 5.5, palette.WHITE), fill=skin, stroke=line)
        + svg.circle(11.5, -31, 2.5, palette.BLACK)
        + svg.stroke("M23-22Q16-19 10-22", line, 1.2)
        + "".join(svg.circle(*spot, line) for spot in spots)
    )


_RIGHTWARD = _frog("#2fbf8f", "#005a40", spotted=False)
_LEFTWARD = svg.tag("g", _frog(palette.ORANGE, "#7b5000", spotted=True), transform="scale(-1 1)")
_ROCK = svg.tag("ellipse", cy=7, rx=23, ry=10.5, fill=palette.STONE, stroke=palette.GREY)


class FrogsBoard(Board):
    draws = Frogs
    puzzle: Frogs
    stuck = N_("no frog can hop into the gap")

    def draw(self, scene: Scene, room: Size) -> Picture:
        self.puzzle.require_state(state := scene.path[-1])
        gap = state.index(GAP)
        stones = window(len(state), gap, int(room.width / _LEAST))
        pitch = min(room.width / len(stones), _MOST, (room.height - 17) / _SHORE * _STONE)
        scale = pitch / _STONE
        width, ground, height = len(stones) * pitch, _GROUND * scale, _SHORE * scale + 17
        before = (scene.undone or scene.path[-2:])[0]
        landing = before.index(GAP)

        def centre(stone: int) -> float:
            return (stone - stones[0] + 0.5) * pitch

        parts = [
            svg.rect(Box(0, ground + 2, width, height - ground - 2), palette.PALE_BLUE, radius=10)
        ]
        looks = {
            self.puzzle.rightward: (_RIGHTWARD, N_("Stone {n}: frog facing right")),
            self.puzzle.leftward: (_LEFTWARD, N_("Stone {n}: frog facing left")),
        }
        spots = []
        for stone in stones:
            symbol, x = state[stone], centre(stone)
            box = Box(x - pitch / 2, 36 * scale, pitch, height - 36 * scale)
            if any(child[stone] == GAP for child in scene.hinted):
                parts.append(
                    svg.rect(box, palette.PALE_YELLOW, palette.BROWN, 8, stroke_dasharray="5 3")
                )
            frog, name = looks.get(symbol, ("", N_("Stone {n}: empty")))
            if stone == landing != gap and scene.fresh:
                frog = svg.tag(
                    "g", frog, class_="puzzlelib-hop", style=f"--from:{(gap - stone) * _STONE}px"
                )
            size, letter = max(14 * scale, 10.5), symbol if frog else ""
            parts += [
                svg.moved(_ROCK + frog, x, ground, scale),
                svg.text(
                    x, ground + 9.5 * scale + size * 0.36, letter, size, anchor="middle", bold=True
                ),
                svg.text(x, height - 4, str(stone), max(size, SMALL), palette.MUTED, "middle"),
            ]
            spots.append(Hotspot(stone, tr(name, n=stone), box))
        if landing != gap:
            arc = _hop(centre(gap) / scale, centre(landing) / scale, bool(scene.undone))
            parts.append(svg.moved(arc, 0, 8 * scale, scale))
        if scene.undone:
            x = min(max((centre(gap) + centre(landing)) / 2, 40), width - 40)
            parts.append(svg.text(x, 12 * scale, tr("taken back"), TEXT, palette.RED, "middle"))
        note = tr(
            "Showing stones {first}–{last} of {n}.", first=stones[0], last=stones[-1], n=len(state)
        )
        alt = tr("Frogs on stones: {state}", state=state)
        return Picture("".join(parts), width, height, alt, note * (len(stones) < len(state)), spots)


def _hop(source: float, target: float, backwards: bool) -> str:
    """An arc over the frogs, from the stone that was left to the stone that was reached."""
    way = 1 if target > source else -1
    tip = target - 4 * way
    arc = f"M{source:g} 60C{source:g} 4 {tip - 14 * way:g}-2 {tip - 3 * way:g} 24"
    head = f"M{tip:g} 32l{-10 * way}-8l{12 * way}-5Z"
    colour = palette.RED if backwards else palette.BLUE
    return svg.stroke(arc, colour, 2.5, stroke_dasharray="6 3") + svg.tag(
        "path", d=head, fill=colour
    )
