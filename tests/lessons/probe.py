"""Runs in a lesson's kernel, and tests the values of its cells."""

import re
from html import unescape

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

    def texts(self):
        """The words of each picture, verdict and widget that was shown, at some of its steps."""
        from tests.support import buttons, on_screen

        markup = []
        for value in self.values:
            for animation in getattr(value, "_animations", {}).values():
                steps = {*range(0, len(animation), 1 + len(animation) // 40), len(animation) - 1}
                markup += [animation.frame(step).html() for step in steps]
            if hasattr(value, "layout") and hasattr(value, "children"):
                markup += [on_screen(value), *(each.description for each in buttons(value))]
            elif type(value).__module__.startswith("puzzlelib") and hasattr(value, "svg"):
                markup.append(value.svg())
            elif hasattr(value, "_repr_html_"):
                markup.append(value._repr_html_())
        whole = re.sub(r"<style.*?</style>", "", "\n".join(filter(None, markup)), flags=re.S)
        labels = re.findall(r'(?:alt|aria-label)="([^"]*)"', whole)
        return sorted(set(map(unescape, [*labels, *re.split(r"<[^>]*>", whole)])))
