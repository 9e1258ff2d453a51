"""An animation as one HTML page that needs no kernel or network, or as a GIF."""

import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from itertools import islice
from numbers import Real
from pathlib import Path
from string import Template
from typing import Any

from puzzlelib.describe.text import brief
from puzzlelib.pictures.svg import escape
from puzzlelib.widgets.frames.animation import Animation
from puzzlelib.widgets.frames.frame import LAYOUT, dark_colours

MOST_HTML_FRAMES, MOST_GIF_FRAMES = 1000, 300
_PAGE, PLAYER, _PLAYER_STYLE, SCRIPT = (
    files(__package__).joinpath(name).read_text("utf-8")
    for name in ("page.html", "player.html", "player.css", "player.js")
)
_DARK = f"@media (prefers-color-scheme: dark){{{dark_colours('.puzzlelib-page')}}}"
STYLE = LAYOUT + _PLAYER_STYLE + _DARK


def as_html(paces: Mapping[str, Animation], present: Animation, steps: Iterable[int] | None) -> str:
    data = json.dumps(stored_film(paces, present, steps), separators=(",", ":"))
    return Template(_PAGE).substitute(
        title=escape(present.summary),
        style=STYLE,
        player=PLAYER,
        script=SCRIPT,
        data=data.replace("<", "\\u003c"),
    )


def stored_film(
    paces: Mapping[str, Animation], present: Animation, steps: Iterable[int] | None
) -> dict[str, Any]:
    """For player.js. `steps` are those of the `present` pace; others cover the same stretch."""
    chosen = _chosen(present, steps, MOST_HTML_FRAMES)
    first, last = present.places[min(chosen)], present.places[max(chosen)]
    pieces: dict[str, int] = {}  # Frames share most of their shapes, so each is stored once.
    reels = []
    for name, animation in paces.items():
        stretch = range(animation.step_at(first), animation.step_at(last) + 1)[:MOST_HTML_FRAMES]
        kept = chosen if animation is present else list(stretch)
        reels.append(outline(name, animation, kept) | _reel(animation, kept, pieces))
    opening = {
        "pace": list(paces.values()).index(present),
        "index": chosen.index(present.opening) if present.opening in chosen else 0,
    }
    return {"pieces": list(pieces), "paces": reels, "opening": opening}


def outline(name: str, animation: Animation, steps: Sequence[int]) -> dict[str, Any]:
    """What the player knows of a pace before it asks for any frame."""
    return {
        "name": name,
        "places": [animation.places[step] for step in steps],
        "lines": [animation.line_at(step) for step in steps],
        "last": len(animation) - 1,
    }


def _reel(animation: Animation, steps: list[int], pieces: dict[str, int]) -> dict[str, Any]:
    frames = [
        [pieces.setdefault(piece, len(pieces)) for piece in re.split("(?=<[^/])", html)]
        for html in (animation.draw(step).html() for step in steps)
    ]
    place_of = {step: place for place, step in enumerate(steps)}
    stops: dict[str, list[int]] = {"backtrack": [], "solution": []}
    for kind, following in (
        ("backtrack", animation.next_backtrack),
        ("solution", animation.next_solution),
    ):
        step = following(max(min(steps) - 1, 0))
        while step is not None and step <= max(steps):
            stops[kind] += [place_of[step]] if step in place_of else []
            step = following(step)
    return {"frames": frames, "steps": steps, **stops}


def write_gif(
    animation: Animation, path: Path, steps: Iterable[int] | None, seconds: float
) -> None:
    if not isinstance(seconds, Real) or not 0.02 <= seconds <= 60:
        raise ValueError(
            f"seconds is the time for each frame, from 0.02 to 60, not {brief(seconds)}."
        )
    stills = [
        animation.draw(step).picture().png(1) for step in _chosen(animation, steps, MOST_GIF_FRAMES)
    ]
    from PIL import Image

    first, *rest = (Image.open(io.BytesIO(still)) for still in stills)
    pauses = [seconds * 1000] * len(rest) + [seconds * 4000]
    first.save(path, "GIF", save_all=True, append_images=rest, duration=pauses, loop=0)


def _chosen(animation: Animation, steps: Iterable[int] | None, most: int) -> list[int]:
    if steps is not None and not isinstance(steps, Iterable):
        raise TypeError(
            f"steps lists the steps to keep, so it cannot be {brief(steps)}. "
            "For the first 8, write steps=range(8)."
        )
    chosen = list(islice(range(len(animation)) if steps is None else steps, most + 1))
    if len(chosen) > most:
        raise ValueError(
            f"This format holds at most {most:,} frames, and the stepper has {len(animation):,}. "
            f"Choose some, for example with steps=range({most})."
        )
    if not chosen or not all(step in range(len(animation)) for step in chosen):
        raise ValueError(f"steps must hold one or more numbers from 0 to {len(animation) - 1}.")
    return [int(step) for step in chosen]
