"""Mutate the reference answers, and list each wrong program that passes its check."""

import argparse
import ast
import difflib
import sys

from puzzlelib.exercises.catalogue import EXERCISES
from puzzlelib.exercises.inspection import source_of
from tools.mutation.measure import measure

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", help="exercises; by default, all")
parser.add_argument("--inputs", type=int, default=2000, help="random inputs for each survivor")
parser.add_argument("--seed", type=int, default=0)
options = parser.parse_args()

tallies = []
for name in options.names or EXERCISES:
    tallies.append(tally := measure(name, options.inputs, seed=options.seed))
    print(
        f"{name}: {tally.tried} tried, {tally.passed} pass, {len(tally.wrongly)} wrongly",
        flush=True,
    )
    for source, args in tally.wrongly:
        right, wrong = (
            ast.unparse(ast.parse(each)).splitlines()
            for each in (source_of(EXERCISES[name].reference), source)
        )
        changes = [line for line in difflib.ndiff(right, wrong) if line[0] == "+"]
        print(*changes, f"  differs on {args}", sep="\n")
wrongly = sum(len(tally.wrongly) for tally in tallies)
tried, passed = sum(each.tried for each in tallies), sum(each.passed for each in tallies)
print(f"In all: {tried:,} tried, {passed} pass, {wrongly} wrongly.")
sys.exit(bool(wrongly))
