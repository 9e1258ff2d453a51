"""Judging a learner's answer, and explaining a failure."""
