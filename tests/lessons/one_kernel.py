"""Several lessons in one kernel, which saves starting Python and making the cases for each."""

from nbformat.v4 import new_code_cell, new_notebook

from tools.lessons import NO_PNG, ROOT, run

# nbval's run of the lessons keeps the PNGs, and the exact count of memory that slows a check.
_START = f"""import sys, tracemalloc
sys.path.insert(0, {str(ROOT)!r})
tracemalloc.start = lambda: None
{NO_PNG}"""


def run_in_turn(lessons):
    """Run each list of cells with no name left over. Returns what each last cell printed."""
    parts = [[*map(new_code_cell, ["%reset -f", *cells])] for cells in lessons]
    run(new_notebook(cells=[cell for part in parts for cell in part]), _START)
    return ["".join(output.text for output in part[-1].outputs) for part in parts]
