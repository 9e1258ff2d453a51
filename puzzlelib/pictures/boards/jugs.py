"""Jugs, and the water in them."""

from puzzlelib.language import tr
from puzzlelib.pictures import palette
from puzzlelib.pictures.boards.board import Board, Scene
from puzzlelib.pictures.svg import Box, Picture, Size, moved, rect, stroke, text
from puzzlelib.puzzles.jugs import Jugs

_TALLEST, _FLOOR, _PITCH = 84, 98, 84


class JugsBoard(Board):
    draws = Jugs
    puzzle: Jugs

    def draw(self, scene: Scene, room: Size) -> Picture:
        jugs, state = self.puzzle, scene.path[-1]
        litre = _TALLEST / max(jugs.sizes)
        scale = max(min(room.width / (len(state) * _PITCH), (room.height - 26) / _FLOOR, 1.6), 0.42)
        shapes = captions = ""
        for jug, (amount, size) in enumerate(zip(state, jugs.sizes, strict=True)):
            left, brim = 14 + jug * _PITCH, _FLOOR - size * litre - 6
            handle = min(size * litre * 0.6, 32)
            outline = (
                f"M{left - 7} {brim - 3:.4g}l7 7V{_FLOOR}h48V{brim:.4g}"
                f"m0 6c19 0 19 {handle:.4g} 0 {handle:.4g}"
            )
            shapes += rect(Box(left, _FLOOR - amount * litre, 48, amount * litre), palette.SKY)
            shapes += stroke(outline, palette.MUTED, 3, stroke_linejoin="round")
            reached = amount == jugs.goal
            words = (
                tr("{amount} of {size}", amount=amount, size=size)
                if scale > 0.7
                else f"{amount}/{size}"
            )
            words += " ★" if reached else ""
            x, y = (left + 24) * scale, _FLOOR * scale + 19
            captions += text(x, y, words, 14 if scale > 0.8 else 11, anchor="middle", bold=reached)
        alt = tr("Jugs of {sizes} litres, holding {state}.", sizes=jugs.sizes, state=state)
        body = moved(shapes, 0, 0, scale) + captions
        return Picture(body, len(state) * _PITCH * scale, _FLOOR * scale + 26, alt)
