"""What try/ asks of Python, with no browser."""

import random
from html import unescape

import pytest

from tools.site.inside import trying
from tools.site.inside.interview import tree_from_list
from tools.site.try_page import EXAMPLES

DEPTH = """class Solution:
    def maxDepth(self, root: Optional[TreeNode]) -> int:
        return 1 + max(self.maxDepth(root.left), self.maxDepth(root.right)) if root else 0
"""
LEVELS = """def levels(root: TreeNode | None, other: List[Node] = ()) -> List[int]:
    queue, seen = deque([root]), defaultdict(int)
    while queue:
        node = queue.popleft()
        seen[node.val] += 1
        queue.extend(filter(None, [node.left, node.right]))
    return [*seen, math.floor(min(inf, 0))]
"""
ANCESTOR = """class Solution:
    def lca(self, root: 'TreeNode', p: 'TreeNode', q: 'TreeNode') -> 'TreeNode':
        if root in (None, p, q):
            return root
        left, right = self.lca(root.left, p, q), self.lca(root.right, p, q)
        return root if left and right else left or right
"""
OWN_NODE = """class TreeNode:
    def __init__(self, x):
        self.val, self.left, self.right = x, None, None

def mirror(root):
    if root:
        root.left, root.right = mirror(root.right), mirror(root.left)
    return root
"""
DOWN = "def down(n):\n    return n and down(n - 1) + 2\n"
RIGHT = [
    (DEPTH, "Solution().maxDepth([3,9,20,null,null,15,7])", "3"),
    (DEPTH, "Solution().maxDepth(root = [1,2])", "2"),
    (DEPTH, "Solution().maxDepth([])", "0"),
    (LEVELS, "levels([1,null,2,3])", "[1,2,3,0]"),
    (ANCESTOR, "Solution().lca([3,5,1,6,2,0,8], 6, 2)", "[5,6,2]"),
    (OWN_NODE, "mirror([1,2,3,4])", "[1,3,2,null,null,null,4]"),
    ("def f(nums: List[int]): return len(nums) == 3", "f([1,null,2])", "true"),
    ("    def f(flag):\n        return not flag\n", " f(false) ", "True"),
    (f"{DOWN}print(down(3))", "", "6"),
    (f"{DOWN}assert down(3) == 6\n", "", ""),
    (f"{DOWN}if __name__ == '__main__':\n    x = down(3)\n    print(x)", "", "6"),
    ("all = []\ndef f(n):\n    all.append(n)\n    return all\nf(1)\nprint(all)", "f(1)", "[1]"),
    (DOWN.replace(" ", "\N{NO-BREAK SPACE}"), "down(1)", "2"),
    (f"{DOWN}n = 4", "print(down(n))", "8"),
    ("@cache\ndef f(n): return n and f(n - 1) + f(n - 1) + 1", "f(3)", "7"),
]


@pytest.mark.slow
@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_works_or_is_broken_as_the_menu_says(name):
    example = EXAMPLES[name]
    shown = trying.run(example["code"], example["call"], example["expected"])
    lines = [finding["line"] for finding in shown["findings"]]
    assert lines[:1] == ([example["broken"]] if "broken" in example else [])
    for step in range(shown["film"]["paces"][0]["last"] + 1):
        assert "could not be drawn" not in trying.frame(0, step)["html"]


@pytest.mark.parametrize("typed", RIGHT, ids=lambda typed: typed[1])
def test_interview_code_runs_as_pasted(typed):
    assert "as you expected" in trying.run(*typed)["summary"]
    assert "and you expected" in trying.run(*typed[:2], "[99]")["summary"]


@pytest.mark.parametrize("typed", [each for each in RIGHT if each[0] != LEVELS])
def test_a_notebook_gives_the_same_with_nothing_from_the_page(typed):
    first, code, watching, _ = trying.cells(*typed)["cells"]
    names = {}
    exec(f"{first}\n{code}\n{watching.replace('why(', 'found = why(')}", names)
    assert "as you expected" in names["found"].summary


@pytest.mark.parametrize(
    ("typed", "field", "line", "words"),
    [
        (("", "", ""), "code", None, "Paste a function"),
        (("def f():\n    pass\n  x = 1", "f()", ""), "code", 3, "line 3"),
        (("def f():\n    pass\nreturn 1", "f()", ""), "code", 3, "outside function"),
        (("def f():\n    pass\0", "f()", ""), "code", None, "cannot read"),
        ((f"{DOWN}\n1 / 0", "down(1)", ""), "code", 4, "ZeroDivisionError"),
        ((f"{DOWN}down(-1)", "down(1)", ""), "code", 2, "RecursionError"),
        ((f"{DOWN}n = input()", "down(n)", ""), "code", 3, "input() does not work"),
        ((f"{DOWN}raise SystemExit", "down(1)", ""), "code", 3, "SystemExit"),
        ((DEPTH, "", ""), "call", None, "Solution().maxDepth(root)"),
        ((DOWN, "down", ""), "call", None, "down(n)"),
        ((DOWN, "down(1", ""), "call", None, "never closed"),
        ((DOWN, "down(size)", ""), "call", None, "'size' is not defined"),
        ((DOWN, "down(1, 2)", ""), "call", None, "too many"),
        ((DOWN, "abs(down(1))", ""), "call", None, "nothing around it"),
        ((DEPTH, "Solution().maxDepth([1,null,null,2])", ""), "call", None, "not a tree"),
        ((DOWN, "down(1)", "[1,"), "expected", None, "expected result"),
        ((DOWN, "down(1)", "abc"), "expected", None, "'abc' is not defined"),
    ],
)
def test_a_mistake_is_named_where_it_was_typed(typed, field, line, words):
    refusal = trying.run(*typed)["refusal"]
    assert (refusal["field"], refusal["line"]) == (field, line)
    assert words in unescape(refusal["message"])


def test_printing_is_kept_but_not_without_end():
    shown = trying.run(f"{DOWN}print('<b>')\nfor _ in range(9999): print('x' * 99)", "down(1)", "")
    assert shown["printed"].startswith("<b>\nxxx") and len(shown["printed"]) < 21_000


def test_making_a_notebook_runs_nothing(capsys):
    assert trying.cells(f"{DOWN}print('ran')", "down(print('ran'))", "print('ran')")["cells"]
    assert not capsys.readouterr().out


def test_a_tree_is_read_back_from_its_levels():
    def grown(depth):
        has_node = depth and chance.random() < 0.75
        return (chance.randrange(9), grown(depth - 1), grown(depth - 1)) if has_node else None

    def nested(node):
        return node and (node.val, nested(node.left), nested(node.right))

    chance = random.Random(0)
    for _ in range(200):
        queue = [tree := grown(5)]
        for node in queue:
            queue += node[1:] if node else []
        values = [node and node[0] for node in queue]
        assert nested(tree_from_list(values)) == tree
        while values and values[-1] is None:
            values.pop()
        assert nested(tree_from_list(values)) == tree
