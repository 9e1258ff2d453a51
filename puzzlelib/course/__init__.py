"""Handing the lessons out, opening them, and marking what comes back."""


class CourseError(Exception):
    """A command cannot go on. The message says why, and how to mend it."""
