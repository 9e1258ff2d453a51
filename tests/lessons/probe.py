"""Runs in a lesson's kernel, and tests the values of its cells."""

from tests.frames import assert_each_step_is_drawn


class Probe:
    def __init__(self, shell):
        self.values = []
        shell.events.register("post_run_cell", lambda run: self.values.append(run.result))

    def expect(self, status):
        """The cell before this one was a check, with this verdict."""
        feedback = self.values[-1]
        assert feedback.status == status, feedback.message

    def sweep(self, expected):
        """Draw every step of every stepper that was shown, at each of its paces."""
        steppers = [value for value in self.values if hasattr(value, "slider")]
        assert len(steppers) == expected
        for widget in steppers:
            for animation in widget._animations.values():
                assert_each_step_is_drawn(animation)
