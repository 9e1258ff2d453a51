"""A film as one HTML page that needs no kernel or network, or as a GIF."""

import io
import json
import re
from collections.abc import Iterable, Mapping
from importlib.resources import files
from itertools import islice
from numbers import Real
from pathlib import Path
from string import Template
from typing import Any

from puzzlelib.describe.text import brief
from puzzlelib.pictures.svg import escape
from puzzlelib.widgets.frames.animation import Film
from puzzlelib.widgets.frames.style import LAYOUT, dark_colours

MOST_HTML_FRAMES, MOST_GIF_FRAMES = 1000, 300


def as_html(paces: Mapping[str, Film], present: Film, steps: Iterable[int] | None) -> str:
    """`steps` are those of the `present` pace. Any other pace covers the same stretch."""
    chosen = _chosen(present, steps, MOST_HTML_FRAMES)
    first, last = present.places[min(chosen)], present.places[max(chosen)]
    pieces: dict[str, int] = {}  # Frames share most of their shapes, so each is stored once.
    films = []
    for pace, film in paces.items():
        stretch = range(film.step_at(first), film.step_at(last) + 1)[:MOST_HTML_FRAMES]
        films.append(
            {"pace": pace, **_reel(film, chosen if film is present else list(stretch), pieces)}
        )
    opening = {
        "film": list(paces.values()).index(present),
        "place": chosen.index(present.opening) if present.opening in chosen else 0,
    }
    data = json.dumps(
        {"pieces": list(pieces), "films": films, "opening": opening}, separators=(",", ":")
    )
    return Template(files(__package__).joinpath("page.html").read_text("utf-8")).substitute(
        title=escape(present.summary),
        style=f"{LAYOUT}@media (prefers-color-scheme: dark){{{dark_colours('.puzzlelib-page')}}}",
        data=data.replace("<", "\\u003c"),
    )


def _reel(film: Film, steps: list[int], pieces: dict[str, int]) -> dict[str, Any]:
    frames = [
        [pieces.setdefault(piece, len(pieces)) for piece in re.split("(?=<[^/])", html)]
        for html in (film.draw(step).html() for step in steps)
    ]
    place_of = {step: place for place, step in enumerate(steps)}
    stops: dict[str, list[int]] = {"backtrack": [], "solution": []}
    for kind, following in ("backtrack", film.next_backtrack), ("solution", film.next_solution):
        step = following(max(min(steps) - 1, 0))
        while step is not None and step <= max(steps):
            stops[kind] += [place_of[step]] if step in place_of else []
            step = following(step)
    places = [film.places[step] for step in steps]
    return {"frames": frames, "steps": steps, "places": places, "last": len(film) - 1, **stops}


def write_gif(film: Film, path: Path, steps: Iterable[int] | None, seconds: float) -> None:
    if not isinstance(seconds, Real) or not 0.02 <= seconds <= 60:
        raise ValueError(
            f"seconds is the time for each frame, from 0.02 to 60, not {brief(seconds)}."
        )
    stills = [film.draw(step).picture().png(1) for step in _chosen(film, steps, MOST_GIF_FRAMES)]
    from PIL import Image

    first, *rest = (Image.open(io.BytesIO(still)) for still in stills)
    pauses = [seconds * 1000] * len(rest) + [seconds * 4000]
    first.save(path, "GIF", save_all=True, append_images=rest, duration=pauses, loop=0)


def _chosen(film: Film, steps: Iterable[int] | None, most: int) -> list[int]:
    if steps is not None and not isinstance(steps, Iterable):
        raise TypeError(
            f"steps lists the steps to keep, so it cannot be {brief(steps)}. "
            "For the first 8, write steps=range(8)."
        )
    chosen = list(islice(range(len(film)) if steps is None else steps, most + 1))
    if len(chosen) > most:
        raise ValueError(
            f"This format holds at most {most:,} frames, and the stepper has {len(film):,}. "
            f"Choose some, for example with steps=range({most})."
        )
    if not chosen or not all(step in range(len(film)) for step in chosen):
        raise ValueError(f"steps must hold one or more numbers from 0 to {len(film) - 1}.")
    return [int(step) for step in chosen]
