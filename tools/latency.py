"""Key press to new picture in real JupyterLab: the stepper, and `interact` with `nx.draw`."""

from tools.browser import Notebook, chromium, lab, write_notebook
from tools.samples import SUDOKU

SET_UP = """
import ipywidgets, matplotlib.pyplot as plt, networkx as nx
from puzzlelib import record, stepper

class Tree:
    start = 0
    def children(self, state):
        return [child for child in (2 * state + 1, 2 * state + 2) if child < NODES]
    def is_goal(self, state):
        return False

trace = record(Tree())
tree = trace.tree()
places = {node: (node, -depth) for node, depth in tree.nodes(data="depth")}
"""
OURS = "widget = stepper(trace)\nwidget.slider.value = len(trace) // 2\nwidget"
THEIRS = """
@ipywidgets.interact(step=(0, len(trace) - 1))
def show(step=len(trace) // 2):
    on_stack = set(trace[step].stack)
    colours = ["blue" if state in on_stack else "grey" for _, state in tree.nodes(data="state")]
    nx.draw(tree, places, node_color=colours, node_size=20, arrows=False)
    plt.show()
"""
SUDOKU_AND_FROGS = (
    "from puzzlelib import Frogs, stepper, watch\n" + SUDOKU,
    "code = stepper(watch(sudoku, board))\ncode.slider.value = 100\ncode",
    "stepper(Frogs(3))",
)
# Resolves with the seconds from the next key press to the paint after a new picture arrives.
STOPWATCH = """cell => { window.lap = new Promise(resolve => {
    let pressed;
    const first = {once: true, capture: true};
    document.addEventListener("keydown", () => pressed = performance.now(), first);
    const old = cell.querySelector("svg[role=img], img");
    const observer = new MutationObserver(() => {
        const picture = cell.querySelector("svg[role=img], img");
        if (!picture || picture === old) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve((performance.now() - pressed) / 1000));
    });
    observer.observe(cell, {childList: true, subtree: true});
}) }"""


def laps(notebook, marker, presses=30):
    """The seconds that each key press takes, on the slider of the cell that holds `marker`."""
    output = notebook.cell(marker).locator(".jp-OutputArea").first
    return slider_laps(output, output.locator(".noUi-handle:visible"), presses)


def slider_laps(output, slider, presses=30):
    page, seconds = output.page, []
    output.locator("svg[role=img], img").first.scroll_into_view_if_needed()
    slider.focus()
    for _ in range(presses):
        page.wait_for_timeout(150)
        output.evaluate(STOPWATCH)
        page.keyboard.press("ArrowRight")
        seconds.append(page.evaluate("window.lap"))
    return seconds


def key_press_times(scratch, presses=30):
    times = {}
    with lab(scratch) as (address, folder), chromium() as browser:
        for nodes in 100, 10_000:
            write_notebook(folder / f"{nodes}.ipynb", f"NODES = {nodes}" + SET_UP, OURS, THEIRS)
            notebook = Notebook(browser, address, f"{nodes}.ipynb").run_all()
            times[nodes] = [
                laps(notebook, marker, presses)
                for marker in ("widget.slider", "ipywidgets.interact")
            ]
            notebook.close()
    return times


def code_key_press_times(scratch):
    """Those of a watched Sudoku, by call, and of the frogs' stepper."""
    with lab(scratch) as (address, folder), chromium() as browser:
        write_notebook(folder / "code.ipynb", *SUDOKU_AND_FROGS)
        notebook = Notebook(browser, address, "code.ipynb").run_all()
        return [laps(notebook, marker) for marker in ("code.slider", "stepper(Frogs")]
