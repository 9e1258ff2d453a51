"""The frames of a watched function: its code, its variables, its data and its tree of calls."""
