// A textarea that keeps indentation and numbers its lines. A plain one suits a phone's keyboard best.
class Editor {
  #area; #numbers; #tabLeaves = false;

  constructor(area, numbers) {
    this.#area = area;
    this.#numbers = numbers;
    area.addEventListener("input", () => this.refresh());
    area.addEventListener("scroll", () => numbers.style.translate = `0 ${-area.scrollTop}px`);
    area.addEventListener("beforeinput", event => {
      if (event.inputType === "insertLineBreak") this.#breakLine(event);
      if (event.inputType === "deleteContentBackward") this.#deleteIndent(event);
    });
    area.addEventListener("keydown", event => {
      if (event.key === "Tab" && !this.#tabLeaves) this.#indent(event);
      if (event.key !== "Shift") this.#tabLeaves = event.key === "Escape";
    });
  }

  refresh() {
    const lines = this.#area.value.split("\n").length;
    this.#area.style.setProperty("--lines", lines);
    this.#numbers.replaceChildren(...Array.from({ length: lines }, (_, index) =>
      Object.assign(document.createElement("div"), { textContent: index + 1 })));
  }

  mark(line) {
    this.#numbers.querySelector(".fault")?.classList.remove("fault");
    const row = this.#numbers.children[line - 1];
    row?.classList.add("fault");
    if (row) this.#area.scrollTop = row.offsetTop - this.#area.clientHeight / 2;
  }

  goTo(line) {
    const end = this.#area.value.split("\n").slice(0, line).join("\n").length;
    this.#area.setSelectionRange(end, end);
    this.#area.focus();
    this.#area.scrollIntoView({ block: "nearest" });
    this.mark(line);
  }

  // This is the only way to change the text that leaves the browser's own Undo working.
  type(text) {
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  get #lineStart() {
    return this.#area.value.slice(0, this.#area.selectionStart).lastIndexOf("\n") + 1;
  }

  get #beforeCaret() {
    return this.#area.value.slice(this.#lineStart, this.#area.selectionStart);
  }

  get #level() {
    return /^\t/m.test(this.#area.value) ? "\t" : "    ";
  }

  #breakLine(event) {
    event.preventDefault();
    const opensBlock = /^[^#]*:\s*(#.*)?$/.test(this.#beforeCaret);
    this.type(`\n${this.#beforeCaret.match(/^\s*/)[0]}${opensBlock ? this.#level : ""}`);
  }

  #deleteIndent(event) {
    const { selectionStart: start, selectionEnd: end } = this.#area;
    if (start !== end || !/^( {4})+$/.test(this.#beforeCaret)) return;
    event.preventDefault();
    this.#area.setSelectionRange(start - 4, start);
    this.type("");
  }

  #indent(event) {
    event.preventDefault();
    const { value, selectionStart: start, selectionEnd: end } = this.#area;
    if (start === end && !event.shiftKey) return this.type(this.#level);
    const first = this.#lineStart, last = `${value}\n`.indexOf("\n", Math.max(end - 1, start));
    const lines = value.slice(first, last);
    const moved = event.shiftKey ? lines.replace(/^( {1,4}|\t)/gm, "") : lines.replace(/^(?=.)/gm, this.#level);
    if (moved === lines) return;
    this.#area.setSelectionRange(first, last);
    this.type(moved);
    this.#area.setSelectionRange(start === end ? first + moved.length : first, first + moved.length);
  }
}
