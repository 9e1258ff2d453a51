"""Running a learner's own function under Python's tracer, and keeping what it did."""
