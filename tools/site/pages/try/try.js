const byId = id => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const { examples, most, first } = JSON.parse(byId("data").textContent);
const FIELDS = ["code", "call", "expected"], OPENING = byId("menu").querySelector("optgroup option").value;
const python = new Python("trying"), player = new Player(), editor = new Editor(byId("code"), byId("numbers"));
const menu = byId("menu"), typed = () => Object.fromEntries(FIELDS.map(name => [name, byId(name).value]));
const tooLong = values => FIELDS.some(name => values[name].length > most[name]);
const isUntouchedExample = () => FIELDS.every(name => byId(name).value === examples[menu.value]?.[name]);
let linked = null; // what a link held
let linkedStep = null; // where its stepper was, until its code is changed
let turn = 0, running = false; // A reply is dropped if something else has been asked for since.

// Results

function say(name) {
  byId("status").textContent = name ? words(name) : "";
}

function clearResult(summary = "") {
  player.pause();
  editor.mark(0);
  byId("summary").textContent = summary && words(summary);
  byId("findings").replaceChildren();
  byId("stepper").hidden = byId("printing").hidden = true;
  for (const name of FIELDS) byId(name).removeAttribute("aria-invalid");
}

// Python has escaped the learner's text in `message`.
function addFinding({ kind, message, line, place }) {
  const row = byId("findings").appendChild(make("li"));
  row.append(make("div", { innerHTML: message }));
  const button = (name, onclick) => row.append(make("button", { textContent: words(name).replace("{line}", line), onclick }));
  if (kind) button("show", () => {
    editor.mark(line);
    player.showMoment(place);
    byId("stepper").scrollIntoView({ block: "nearest" });
  });
  if (line) button("edit", () => editor.goTo(line));
}

function refuse({ message, field, line }) {
  addFinding({ message, line });
  editor.mark(line);
  byId(field)?.setAttribute("aria-invalid", true);
  byId("result").scrollIntoView({ block: "nearest" });
}

function complain(name) {
  clearResult();
  refuse({ message: words(name) });
}

async function showResult({ refusal, summary, findings, printed }, film) {
  clearResult();
  byId("printed").textContent = printed;
  byId("printing").hidden = !printed;
  if (refusal) return refuse(refusal);
  byId("summary").innerHTML = summary;
  findings.forEach(addFinding);
  editor.mark(findings[0]?.line);
  const mine = turn;
  await player.load(film);
  if (mine === turn) byId("stepper").hidden = false;
}

// Running

function setRunning(now) {
  running = now;
  byId("stop").disabled = !now;
  say("");
}

function abandon() {
  turn++;
  if (running) python.stop();
  setRunning(false);
}

function fail(error) {
  abandon();
  complain(error.name);
  if (error.name !== "unloaded") python.start().catch(() => {});
}

async function ask(name) {
  abandon();
  const mine = turn, values = typed();
  if (tooLong(values)) return complain("too long");
  try {
    byId("stop").disabled = false;
    say("loading");
    await python.start();
    if (mine !== turn) return;
    setRunning(true);
    say("running");
    const reply = await python.call(name, ...Object.values(values));
    setRunning(false);
    return reply;
  } catch (error) {
    if (mine === turn) fail(error);
  }
}

async function run({ scroll }) {
  clearResult();
  const reply = await ask("run");
  if (!reply) return;
  const film = reply.film && { ...reply.film, frame: liveFrame };
  if (film?.paces[linkedStep?.pace]) film.opening = linkedStep;
  await showResult(reply, film);
  if (film && scroll) byId("result").scrollIntoView({ block: "start" });
}

// Drawing a frame can run the learner's code too, in a __repr__, so Stop must be able to end it.
async function liveFrame(pace, index) {
  const mine = turn, slow = setTimeout(() => setRunning(true), 500);
  try {
    return await python.call("frame", pace, index);
  } catch (error) {
    if (mine === turn) fail(error);
  } finally {
    clearTimeout(slow);
    if (mine === turn && running) setRunning(false);
  }
}

byId("form").onsubmit = event => {
  event.preventDefault();
  run({ scroll: true });
};
byId("form").onkeydown = event => {
  const isOneLine = ["call", "expected"].includes(event.target.id);
  if (event.key !== "Enter" || event.isComposing || !(isOneLine || event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  run({ scroll: true });
};
byId("stop").onclick = () => fail({ name: "stopped" });

// The menu, and what is typed

function fill(entry, values) {
  abandon();
  menu.value = entry;
  for (const name of FIELDS) byId(name).value = values?.[name] ?? "";
  editor.refresh();
  byId("restore").hidden = !examples[entry] || isUntouchedExample();
  if (entry === "link") Object.assign(menu.selectedOptions[0], { hidden: false, disabled: false });
}

function choose(entry) {
  fill(entry, entry === "link" && linked || drafts.get(entry) || examples[entry]);
  if (!isUntouchedExample()) clearResult(entry === "link" ? "from a link" : "not run");
  else if (entry === OPENING) showResult(first, storedFilm(first.film));
  else run({ scroll: false });
}

function leaveLink() {
  linkedStep = null;
  history.replaceState(null, "", location.pathname);
  drafts.set("menu", menu.value);
}

function keep() {
  leaveLink();
  if (menu.value === "link") linked = typed();
  byId("restore").hidden = !examples[menu.value] || isUntouchedExample();
  const isKept = drafts.set(menu.value, typed());
  if (!running) say(!isKept ? "not kept" : byId("stepper").hidden ? "" : "edited");
}

menu.onchange = () => {
  leaveLink();
  choose(menu.value);
};
byId("restore").onclick = () => {
  drafts.set(menu.value, null);
  choose(menu.value);
};
for (const name of FIELDS) {
  const field = byId(name);
  field.addEventListener("input", keep);
  field.onpaste = event => {
    event.preventDefault();
    const text = event.clipboardData.getData("text/plain").replace(/\r\n?/g, "\n");
    const kept = field.value.length - (field.selectionEnd - field.selectionStart);
    if (kept + text.length > most[name]) return complain("too long");
    // A whole function takes the place of an example, and of that example's call.
    if (name === "code" && isUntouchedExample() && /^\s*(def|class) /m.test(text)) {
      fill("own", { code: drafts.get("own")?.code }); // Undo then brings back the earlier draft.
      clearResult("not run");
      field.select();
    }
    if (text) editor.type(text);
  };
}

// Links and notebooks

function openLink() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (!fragment.has("code")) return false;
  const values = Object.fromEntries(FIELDS.map(name => [name, fragment.get(name) ?? ""]));
  if (tooLong(values)) {
    fill("own", drafts.get("own"));
    complain("link too long");
    return true;
  }
  linked = values;
  choose("link");
  linkedStep = fragment.has("step") ? { pace: Number(fragment.get("pace")), index: Number(fragment.get("step")) } : null;
  return true;
}

byId("copy").onclick = async () => {
  if (tooLong(typed())) return complain("too long");
  const { pace, index } = byId("stepper").hidden ? linkedStep ?? {} : player.position;
  const link = new URL(`#${new URLSearchParams({ ...typed(), ...index >= 0 && { pace, step: index } })}`, location);
  try {
    await navigator.clipboard.writeText(link.href);
    say("copied");
  } catch {
    history.replaceState(null, "", link);
    say("not copied");
  }
};

byId("download").onclick = async () => {
  const { cells, refusal } = await ask("cells") ?? {};
  if (refusal) showResult({ refusal, printed: "" });
  if (!cells) return;
  const lead = words("notebook").replaceAll("ADDRESS", new URL("..", location).href);
  const notebook = {
    nbformat: 4,
    nbformat_minor: 4,
    metadata: { kernelspec: { name: "python3", display_name: "Python 3", language: "python" } },
    cells: [
      { cell_type: "markdown", metadata: {}, source: lead },
      ...cells.map(source => ({ cell_type: "code", metadata: {}, source, outputs: [], execution_count: null })),
    ],
  };
  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  make("a", { href: URL.createObjectURL(file), download: "my_search.ipynb" }).click();
};

onhashchange = openLink;
if (!openLink()) {
  const entry = drafts.get("menu");
  choose(examples[entry] || drafts.get(entry) ? entry : OPENING);
}
python.start().catch(() => {}); // Run tries again, and says what went wrong.
