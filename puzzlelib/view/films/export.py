"""A film as one HTML page that needs no kernel or network, or as a GIF."""

import io
import json
import re
from collections.abc import Iterable
from itertools import islice
from os import PathLike
from string import Template

from PIL import Image

from puzzlelib.view.drawing.svg import escape
from puzzlelib.view.films.film import Film

MOST_HTML_FRAMES, MOST_GIF_FRAMES = 1000, 300

_PAGE = Template("""<!doctype html>
<html lang="en"><meta charset="utf-8"><title>$title</title>
<style>
body { margin: 0; max-width: 940px; font: 14px sans-serif; background: #fff; color: #1c2733 }
nav { display: flex; gap: 6px; align-items: center; height: 38px; white-space: nowrap }
input { flex: 1; min-width: 40px } output { min-width: 6em; text-align: right }
</style>
<nav>
<button id="back">Back</button><button id="forward">Forward</button>
<button id="play" style="width: 5em">Play</button>
<input id="slider" type="range" min="0" aria-label="Step"><output id="place"></output>
<button id="backtrack">Next backtrack</button><button id="solution">Next solution</button>
</nav>
<div id="frame"></div>
<script>
const film = $film;
const byId = id => document.getElementById(id), slider = byId("slider");
const next = kind => film[kind].find(place => place > slider.valueAsNumber);
let timer = null;
function show(place) {
  slider.value = place;
  byId("frame").innerHTML = film.frames[slider.value].map(piece => film.pieces[piece]).join("");
  byId("place").value = film.steps[slider.value] + " / " + film.last;
  for (const kind of ["backtrack", "solution"]) byId(kind).disabled = next(kind) === undefined;
  if (timer && slider.value === slider.max) toggle();
}
function toggle() {
  timer = timer ? clearInterval(timer) : setInterval(byId("forward").onclick, 700);
  byId("play").textContent = timer ? "Pause" : "Play";
}
slider.max = film.frames.length - 1;
slider.oninput = () => show(slider.value);
byId("back").onclick = () => show(slider.valueAsNumber - 1);
byId("forward").onclick = () => show(slider.valueAsNumber + 1);
byId("play").onclick = toggle;
for (const kind of ["backtrack", "solution"]) byId(kind).onclick = () => show(next(kind));
show(film.opening);
</script></html>
""")


def as_html(film: Film, steps: Iterable[int] | None) -> str:
    chosen = _chosen(film, steps, MOST_HTML_FRAMES)
    pieces: dict[str, int] = {}  # Frames share most of their shapes, so each is stored once.
    frames = [
        [pieces.setdefault(piece, len(pieces)) for piece in re.split("(?=<[^/])", svg)]
        for svg in (film.draw(step).svg() for step in chosen)
    ]
    place_of = {step: place for place, step in enumerate(chosen)}
    stops: dict[str, list[int]] = {"backtrack": [], "solution": []}
    for kind, following in ("backtrack", film.next_backtrack), ("solution", film.next_solution):
        step = following(max(min(chosen) - 1, 0))
        while step is not None and step <= max(chosen):
            stops[kind] += [place_of[step]] if step in place_of else []
            step = following(step)
    data = {
        "pieces": list(pieces),
        "frames": frames,
        "steps": chosen,
        "last": len(film) - 1,
        "opening": place_of.get(film.opening, 0),
        **stops,
    }
    script = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return _PAGE.substitute(title=escape(film.summary), film=script)


def write_gif(
    film: Film, path: str | PathLike[str], steps: Iterable[int] | None, seconds: float
) -> None:
    chosen = _chosen(film, steps, MOST_GIF_FRAMES)
    first, *rest = (Image.open(io.BytesIO(film.draw(step).png(zoom=1))) for step in chosen)
    pauses = [seconds * 1000] * len(rest) + [seconds * 4000]
    first.save(path, "GIF", save_all=True, append_images=rest, duration=pauses, loop=0)


def _chosen(film: Film, steps: Iterable[int] | None, most: int) -> list[int]:
    chosen = list(islice(range(len(film)) if steps is None else steps, most + 1))
    if len(chosen) > most:
        raise ValueError(
            f"This format holds at most {most:,} frames, and the stepper has {len(film):,}. "
            f"Choose some, for example with steps=range({most})."
        )
    if not chosen or not all(step in range(len(film)) for step in chosen):
        raise ValueError(f"steps must hold one or more numbers from 0 to {len(film) - 1}.")
    return chosen
