// Works the controls of player.html. A film has:
//   paces: each with its name, the `places` and `lines` of its frames, and their `steps` if some are left out
//   opening: the pace and the index of the first frame to show
//   frame(pace, index): its `html`, and the index of the next `backtrack` and `solution`; or a promise of these
class Player {
  #film; #pace; #shown; #drawing = false; #timer = null;
  #part = id => document.getElementById(id);
  #slider = this.#part("slider");

  constructor() {
    this.#slider.oninput = () => this.#draw();
    this.#part("back").onclick = () => this.show(this.#pace, this.#slider.valueAsNumber - 1);
    this.#part("forward").onclick = () => this.show(this.#pace, this.#slider.valueAsNumber + 1);
    this.#part("play").onclick = () => this.#play(!this.#timer);
    for (const kind of ["backtrack", "solution"]) {
      this.#part(kind).onclick = () => this.show(this.#pace, this.#shown[kind]);
    }
    this.#part("frame").onclick = ({ target }) => {
      const { place, line } = target.closest("[data-place], [data-line]")?.dataset ?? {};
      if (place) this.#showPlace(this.#pace, Number(place));
      else if (line) this.#showLine(Number(line));
    };
  }

  get position() {
    return { pace: this.#pace, index: this.#slider.valueAsNumber };
  }

  load(film) {
    this.pause();
    this.#film = film;
    this.#part("paces").replaceChildren(...(film.paces.length > 1 ? film.paces : []).map(({ name }, pace) => {
      const onclick = () => this.#showPlace(pace, this.#place);
      return Object.assign(document.createElement("button"), { textContent: name, onclick });
    }));
    return this.show(film.opening.pace, film.opening.index);
  }

  pause() {
    this.#play(false);
  }

  show(pace, index) {
    this.#pace = pace;
    this.#slider.max = this.#film.paces[pace].places.length - 1;
    this.#slider.value = index; // The slider keeps it in range.
    [...this.#part("paces").children].forEach((button, at) => button.setAttribute("aria-pressed", at === pace));
    return this.#draw();
  }

  // A moment of the record, at the finest pace unless this one has it.
  showMoment(place) {
    const { paces } = this.#film;
    return this.#showPlace(paces[this.#pace].places.includes(place) ? this.#pace : paces.length - 1, place);
  }

  get #place() {
    return this.#film.paces[this.#pace].places[this.#slider.valueAsNumber];
  }

  #showPlace(pace, place) {
    return this.show(pace, Math.max(this.#film.paces[pace].places.findLastIndex(each => each <= place), 0));
  }

  // A line leads to the next time that it runs, or else to the first.
  #showLine(line) {
    const finest = this.#film.paces.length - 1, { lines, places } = this.#film.paces[finest], now = this.#place;
    const next = lines.findIndex((each, at) => each === line && places[at] > now);
    if (lines.includes(line)) this.show(finest, next < 0 ? lines.indexOf(line) : next);
  }

  // One frame is asked for at a time, so a dragged slider leaves no queue behind it.
  async #draw() {
    if (this.#drawing) return;
    const film = this.#film, { pace, index } = this.position;
    this.#drawing = true;
    const frame = await film.frame(pace, index);
    this.#drawing = false;
    if (frame && film === this.#film) this.#paint({ ...frame, pace, index });
    if (film !== this.#film || pace !== this.#pace || index !== this.position.index) await this.#draw();
  }

  #paint(frame) {
    const { steps, last } = this.#film.paces[frame.pace];
    this.#part("frame").innerHTML = frame.html;
    this.#part("frame").classList.toggle("puzzlelib-moving", frame.index === this.#shown?.index + 1);
    this.#part("place").value = `${steps?.[frame.index] ?? frame.index} / ${last}`;
    for (const kind of ["backtrack", "solution"]) this.#part(kind).disabled = frame[kind] == null;
    this.#shown = frame;
    if (this.#slider.value === this.#slider.max) this.pause();
  }

  #play(playing) {
    if (playing && this.#slider.value === this.#slider.max) this.show(this.#pace, 0);
    clearInterval(this.#timer);
    this.#timer = playing ? setInterval(this.#part("forward").onclick, 700) : null;
    this.#part("play").textContent = this.#part("play").dataset[playing ? "playing" : "stopped"];
  }
}

// A film whose frames were all drawn beforehand, by export.py.
function storedFilm({ pieces, paces, opening }) {
  const frame = (pace, index) => ({
    html: paces[pace].frames[index].map(piece => pieces[piece]).join(""),
    backtrack: paces[pace].backtrack.find(each => each > index),
    solution: paces[pace].solution.find(each => each > index),
  });
  return { paces, opening, frame };
}
