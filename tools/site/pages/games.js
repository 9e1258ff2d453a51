// The games on a reading page. Each is drawn already, and a tap waits for Python if it must.
const python = new Python("games");

function drawGame(figure, { html, spots }) {
  const focused = document.activeElement.closest(".game") === figure && document.activeElement.dataset.spot;
  figure.querySelector(".screen").innerHTML = html;
  const board = figure.querySelector(".puzzlelib-table");
  spots.forEach(({ name, box }, index) => {
    const button = board.appendChild(document.createElement("button"));
    const [left, top, width, height] = box.map(part => `${100 * part}%`);
    Object.assign(button.style, { left, top, width, height });
    button.setAttribute("aria-label", name);
    button.dataset.spot = index;
    if (button.dataset.spot === focused) button.focus({ preventScroll: true });
  });
}

document.querySelectorAll(".game").forEach((figure, number) => {
  const { puzzle, ...first } = JSON.parse(figure.dataset.game), note = figure.querySelector("[role=status]");
  const whenLoaded = async work => {
    const slow = setTimeout(() => note.textContent = words("loading"), 200);
    try {
      await work();
      note.textContent = "";
    } catch {
      note.textContent = words("unloaded");
    }
    clearTimeout(slow);
  };
  drawGame(figure, first);
  figure.onclick = ({ target: { dataset: { spot, action = spot && Number(spot) } } }) => {
    if (action !== undefined) whenLoaded(async () => drawGame(figure, await python.call("act", number, puzzle, action)));
  };
  // Python is a large download, so it is fetched only for a reader who comes near a game.
  new IntersectionObserver((entries, observer) => {
    if (!entries.some(entry => entry.isIntersecting)) return;
    observer.disconnect();
    whenLoaded(() => python.start());
  }, { rootMargin: "100%" }).observe(figure);
});
