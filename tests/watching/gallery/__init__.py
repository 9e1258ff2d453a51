"""Backtracking programs in the styles that people write, for `watch` to make sense of."""
