"""Reads mistakes.txt: typical slips, each made by editing a right program."""

import ast
import linecache
import os
import re
from pathlib import Path
from typing import NamedTuple


class Program(NamedTuple):
    source: str
    call: str

    def load(self):
        """Its function and fresh arguments, with the source where a notebook would keep it."""
        name, names = f"<cell {hash(self.source)}>", {"__name__": __name__}
        linecache.cache[name] = 0, None, self.source.splitlines(keepends=True), name
        exec(compile(self.source, name, "exec"), names)
        call = ast.parse(self.call, mode="eval").body
        return [eval(ast.unparse(part), names) for part in [call.func, *call.args]]

    def result(self):
        function, *args = self.load()
        value = function(*args)
        return list(value) if hasattr(value, "__next__") else value


class Mistake(NamedTuple):
    right: Program
    wrong: Program
    lines: set  # naming any of these leads to the fault

    def is_named_by(self, finding):
        named = re.findall(r"[Ll]ines? (\d+(?:(?:, | and )\d+)*)", finding.in_full)
        return bool(self.lines & {finding.line, *map(int, re.findall(r"\d+", str(named)))})


def read(path):
    found = {}
    for block in Path(path).read_text(encoding="utf-8").split("\n=== ")[1:]:
        program, *slips = block.rstrip("\n").split("\n--- ")
        call, _, right = f"{program}\n".partition("\n")
        for slip in slips:
            edits, _, other = slip.replace("\\n", "\n").partition(" @ ")
            wrong = right
            for edit in edits.split(" ;; "):
                old, _, new = edit.partition(" =>")
                assert old in wrong, slip
                wrong = wrong.replace(old, new[1:])
            starts = [os.path.commonprefix([right, wrong])]
            starts += [wrong[: wrong.index(other)]] if other else []
            lines = {each.count("\n") + 1 for each in starts}
            name = f"{call.replace('Solution().', '').partition('(')[0]}: {slip}"
            found[name] = Mistake(Program(right, call), Program(wrong, call), lines)
    return found


MISTAKES = read(Path(__file__).with_suffix(".txt"))
