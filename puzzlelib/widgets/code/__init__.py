"""The animation of a watched function."""
