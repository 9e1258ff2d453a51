"""A second recorder, as plain as can be: deep copies at every line, and a grid that logs reads."""

import copy
import sys
from dataclasses import dataclass, field


@dataclass(eq=False)
class Call:
    name: str
    arguments: list
    variables: dict  # as it began
    parent: "Call | None"
    asked_at: int | None
    parents_variables: dict
    result: object = ...
    yielded: list = field(default_factory=list)
    grew: set = field(default_factory=set)  # the variables that one of its own lines lengthened
    cells: set = field(default_factory=set)  # those that were indexed while it was running
    children: list = field(default_factory=list)
    lines: list = field(default_factory=list)  # each with the variables; its return comes last

    def above(self):
        call = self
        while call := call.parent:
            yield call


def variables_of(frame):
    named = {
        name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals
    }
    found = {}
    for name, value in {**named, **frame.f_locals}.items():
        if not callable(value):
            try:
                found[name] = copy.deepcopy(value)
            except TypeError:  # an iterator or a module
                found[name] = ...
    return found


def lengths_of(frame):
    values = dict(frame.f_locals)
    values |= {f"self.{name}": x for name, x in getattr(values.get("self"), "__dict__", {}).items()}
    return {name: (x, len(x)) for name, x in values.items() if isinstance(x, list | set)}


class Recorder:
    def __init__(self, codes, every_line=False, is_endless=False):
        self.every_line, self.is_endless, self.events = every_line, is_endless, 0
        self.codes, self.calls, self.stack, self.frames, self.before = codes, [], [], {}, {}

    def run(self, function, *args):
        previous = sys.gettrace()
        sys.settrace(self.hear)
        try:
            value = function(*args)
            return list(value) if hasattr(value, "__next__") else value
        finally:
            sys.settrace(previous)

    def hear(self, frame, event, arg):
        if frame.f_code not in self.codes:
            return None
        self.events += 1
        if self.is_endless and (self.events > 4000 or len(self.stack) > 40):
            raise TimeoutError("It has seen enough of an endless run.")
        if self.stack:
            grown = (name for name, (x, length) in self.before.items() if len(x) > length)
            self.stack[-1][1].grew.update(grown)
        if self.every_line and event in ("line", "return"):
            self.stack[-1][1].lines.append((frame.f_lineno, variables_of(frame)))
        if event == "call":
            self.stack.append((frame, self.frames.get(frame) or self.begin(frame)))
        elif event == "return":
            call = self.stack.pop()[1]
            call.result = copy.deepcopy(arg)
            call.yielded.append(call.result)
        self.before = lengths_of(self.stack[-1][0]) if self.stack else {}
        return self.hear

    def begin(self, frame):
        code, variables = frame.f_code, variables_of(frame)
        names = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
        caller, parent = self.stack[-1] if self.stack else (None, None)
        asker = frame.f_back if frame.f_back.f_code.co_name.startswith("<") else caller
        call = self.frames[frame] = Call(
            code.co_name,
            [variables.get(name, ...) for name in names],
            variables,
            parent,
            caller and asker.f_lineno,
            variables_of(caller) if caller else {},
        )
        self.calls.append(call)
        if parent:
            parent.children.append(call)
        return call

    def logging(self, grid):
        """`grid`, noting each cell that is read or written."""
        recorder = self

        class Row(list):
            def __getitem__(self, col):
                recorder.stack[-1][1].cells.add((self.row, col))
                return super().__getitem__(col)

            def __setitem__(self, col, value):
                recorder.stack[-1][1].cells.add((self.row, col))
                super().__setitem__(col, value)

            def __deepcopy__(self, memo):
                return list(self)

        rows = [Row(row) for row in grid]
        for number, row in enumerate(rows):
            row.row = number
        return rows
