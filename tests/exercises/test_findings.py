"""Where no known mistake matches, the failing case gets the best finding."""

from dataclasses import replace

import pytest

from puzzlelib import check, exercise
from puzzlelib.exercises.catalogue import EXERCISES
from puzzlelib.exercises.inspection import edited
from tests.watching.gallery import bugs, choices


def test_an_instructors_exercise_has_hints_with_no_work():
    task = exercise("subsets", choices.subsets, [([],), ([1],), ([1, 2],)], same="any_order")
    feedback = check(task, bugs.no_copy)
    assert feedback.finding.kind == "shared"
    assert "put `path` itself into `found`, 2 times" in feedback.details["A finding"]
    assert "<code>path</code>" in feedback._repr_html_()


@pytest.mark.parametrize(
    ("name", "edits", "kind"),
    [
        ("all_paths", {"list(path)": "path"}, "shared"),
        ("all_paths", {"path.pop()": "pass"}, "not undone"),
        ("climbs", {"list(taken)": "taken"}, "shared"),
        ("climbs", {"taken.pop()": "pass"}, "not undone"),
        ("ways_to_pay", {"list(chosen)": "chosen"}, "shared"),
        ("different_drinks", {"chosen.pop()": "pass"}, "not undone"),
        ("find_cycle", {"path.pop()": "pass"}, "not undone"),
    ],
)
def test_mistakes_with_a_shared_list_need_no_known_mistake(name, edits, kind):
    assert check(name, edited(EXERCISES[name].reference, edits)).finding.kind == kind


def find_path(puzzle):
    def extend(path):
        if puzzle.is_goal(path[-1]):
            return path
        for child in puzzle.children(path[-1]):
            if child not in path and extend([*path, child]) is not None:
                return extend([*path, child])

    return extend([puzzle.start])


def spell(word, pieces):
    def extend(rest, chosen):
        if rest == "":
            return chosen
        for piece in pieces:
            if rest.startswith(piece) and extend(rest[len(piece) :], [*chosen, piece]) is not None:
                return extend(rest[len(piece) :], [*chosen, piece])

    return extend(word, [])


@pytest.mark.slow
@pytest.mark.parametrize("answer", [find_path, spell])
def test_an_answer_that_makes_each_call_twice_is_told_so(answer):
    feedback = check(answer.__name__, answer)
    assert feedback.finding.kind == "repeated work" and "had made the same call" in feedback.message


def test_an_item_is_not_blamed_where_other_results_are_right_too():
    task = exercise(
        "pair", lambda n: [0, n], [(4,)], same=lambda got, expected: sum(got) == sum(expected)
    )
    assert check(task, lambda n: [1, n]).finding is None


def test_a_default_argument_that_an_earlier_call_filled_is_named():
    def flatten(items, out=[]):  # noqa: B006
        out += items
        return out

    flatten([1])
    feedback = check(exercise("flatten", list, [([],), ([2],)]), flatten)
    assert "`out` remembers earlier calls" in feedback.details["A guess"]


def test_an_exercises_nodes_are_named_in_a_finding():
    def leaf_sums(root):
        sums = []

        def go(node, total):
            if node is None:
                sums.append(total)
                return
            go(node.left, total + node.value)
            go(node.right, total + node.value)

        go(root, 0)
        return sums

    finding = check(replace(EXERCISES["leaf_sums"], mistakes={}), leaf_sums).message
    assert "go(Node(2), 0)" in finding and "same" not in finding


def test_a_lasting_mark_is_not_given_in_place_of_a_better_finding_that_is_unsure():
    def job_order(needs):
        colour, order = dict.fromkeys(needs, "white"), []

        def visit(job):
            colour[job] = "grey"
            for other in needs[job]:
                if colour[other] == "grey" or (colour[other] == "white" and visit(other)):
                    return True
            colour[job] = "black"
            order.append(job)
            return False

        return None if any(visit(job) for job in needs) else order

    feedback = check("job_order", job_order)
    assert not feedback and "undoing" not in feedback.message


def test_the_evidence_of_a_finding_is_a_list():
    feedback = check("climbs", edited(EXERCISES["climbs"].reference, {"taken.pop()": "pass"}))
    assert feedback._repr_html_().count("<li>") == len(feedback.finding.evidence) > 0
