"""Plain values, described: their text, their shape, and what changed between two of them."""
