"""What the exercises on searching share: a limit, and the words for mistakes that any can make.

Different slips can give the very same results, so the words give the effect, and not one cause.
"""

LINES = 50_000  # The cases are small, so an endless loop can be told early.

NO_MARKS = (
    "the search goes round a cycle for ever: no mark stops it. "
    "Skip a child that the search is already at, or has come through."
)
FIRST_CHILD = (
    "only the first child of each state counts, as when a return inside the loop ends it. "
    "Leave the loop early only when there is nothing more to look for."
)
LAST_CHILD = (
    "only the last child of each state counts. Each child's result replaces the one before."
)
NO_UNMARK = (
    "a place that one path has used is not searched again by another, as when a mark is never "
    "undone. After the search backtracks past a place, nothing about it may be remembered."
)
PAST_A_GOAL = "the search goes on past a goal. Test for the goal before trying the children."
ONCE_ONLY = "a state that is reached twice counts once. A tree has a node for each way to it."
LOST_RESULT = (
    "no solution ever gets from a recursive call to the final result. If the search does reach "
    "the goal, see how each caller tests what it gets back, and whether it passes that on."
)

ONE_CHILD = {
    FIRST_CHILD: {"puzzle.children(state)": "list(puzzle.children(state))[:1]"},
}
