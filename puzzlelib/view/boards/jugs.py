"""Jugs, and the water in them."""

from puzzlelib.puzzles.jugs import Jugs
from puzzlelib.view.boards.scene import Scene
from puzzlelib.view.drawing import palette
from puzzlelib.view.drawing.svg import Box, Picture, rect, stroke, text

_TALLEST, _FLOOR, _PITCH = 84, 98, 84


def draw_jugs(jugs: Jugs, scene: Scene) -> Picture:
    state = scene.path[-1]
    litre = _TALLEST / max(jugs.sizes)
    parts = []
    for jug, (amount, size) in enumerate(zip(state, jugs.sizes, strict=True)):
        left, brim = 14 + jug * _PITCH, _FLOOR - size * litre - 6
        handle = min(size * litre * 0.6, 32)
        outline = (
            f"M{left - 7} {brim - 3:.4g}l7 7V{_FLOOR}h48V{brim:.4g}"
            f"m0 6c19 0 19 {handle:.4g} 0 {handle:.4g}"
        )
        caption = f"{amount} of {size}" + " ★" * (amount == jugs.goal)
        parts += [
            rect(Box(left, _FLOOR - amount * litre, 48, amount * litre), palette.SKY),
            stroke(outline, palette.MUTED, 3, stroke_linejoin="round", stroke_linecap="round"),
            text(left + 24, _FLOOR + 20, caption, 14, anchor="middle", bold=amount == jugs.goal),
        ]
    alt = f"Jugs of {jugs.sizes} litres, holding {state}."
    return Picture("".join(parts), len(state) * _PITCH + 2, _FLOOR + 28, alt)
