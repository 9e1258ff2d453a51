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
from puzzlelib.language import N_, language, tr
from puzzlelib.pictures.svg import escape
from puzzlelib.widgets.frames.animation import Animation
from puzzlelib.widgets.frames.frame import LAYOUT, dark_colours

MOST_HTML_FRAMES, MOST_GIF_FRAMES = 1000, 300
_PAGE, _PLAYER, _PLAYER_STYLE, SCRIPT = (
    files(__package__).joinpath(name).read_text("utf-8")
    for name in ("page.html", "player.html", "player.css", "player.js")
)
_DARK = f"@media (prefers-color-scheme: dark){{{dark_colours('.puzzlelib-page')}}}"
STYLE = LAYOUT + _PLAYER_STYLE + _DARK


def player() -> str:
    """The controls that player.js works."""
    words = {
        "back": tr("Back"),
        "forward": tr("Forward"),
        "play": tr("Play"),
        "pause": tr("Pause"),
        "step": tr("Step"),
        "backtrack": tr("Next backtrack"),
        "solution": tr("Next solution"),
    }
    return Template(_PLAYER).substitute({name: escape(each) for name, each in words.items()})


def as_html(paces: Mapping[str, Animation], present: Animation, steps: Iterable[int] | None) -> str:
    data = json.dumps(stored_film(paces, present, steps), separators=(",", ":"))
    return Template(_PAGE).substitute(
        title=escape(present.summary),
        style=STYLE,
        language=language(),
        player=player(),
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
        "name": tr(name),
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
    for kind, following in zip(
        stops, (animation.next_backtrack, animation.next_solution), strict=True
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
        said = N_("seconds is the time for each frame, from 0.02 to 60, not {value}.")
        raise ValueError(tr(said, value=brief(seconds)))
    stills = [
        animation.draw(step).picture().png(1) for step in _chosen(animation, steps, MOST_GIF_FRAMES)
    ]
    from PIL import Image

    first, *rest = (Image.open(io.BytesIO(still)) for still in stills)
    pauses = [seconds * 1000] * len(rest) + [seconds * 4000]
    first.save(path, "GIF", save_all=True, append_images=rest, duration=pauses, loop=0)


def _chosen(animation: Animation, steps: Iterable[int] | None, most: int) -> list[int]:
    if steps is not None and not isinstance(steps, Iterable):
        said = N_("steps lists the steps to keep, as in steps=range(8), so it cannot be {value}.")
        raise TypeError(tr(said, value=brief(steps)))
    chosen = list(islice(range(len(animation)) if steps is None else steps, most + 1))
    if len(chosen) > most:
        said = N_(
            "This format holds at most {most:,} frames, and the stepper has {n:,}. "
            "Choose some, for example with steps=range({most})."
        )
        raise ValueError(tr(said, most=most, n=len(animation)))
    if not chosen or not all(step in range(len(animation)) for step in chosen):
        raise ValueError(
            tr("steps must hold one or more numbers from 0 to {n}.", n=len(animation) - 1)
        )
    return [int(step) for step in chosen]
