"""What the exercises on searching share: a limit, and the words for mistakes that any can make."""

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
    "a mark is never undone, so what one path has used is closed to all others. "
    "Remove each mark when the search backtracks past it."
)
PAST_A_GOAL = "the search goes on past a goal. Test for the goal before trying the children."
ONCE_ONLY = "a state that is reached twice counts once. A tree has a node for each way to it."
LOST_RESULT = (
    "the result of the recursive call is not returned. The search did reach the goal, "
    "but the call above it threw the answer away."
)

ONE_CHILD = {
    FIRST_CHILD: {"puzzle.children(state)": "list(puzzle.children(state))[:1]"},
}
