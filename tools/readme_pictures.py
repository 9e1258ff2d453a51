"""The README's GIF, and its screenshots of real JupyterLab: `make pictures`."""

import tempfile

from puzzlelib import Frogs, stepper
from tools.browser import Notebook, chromium, expect, lab, write_notebook
from tools.lessons import ROOT

PATH_SUM = """from puzzlelib import stepper, watch

class TreeNode:
    def __init__(self, val=0, left=None, right=None):
        self.val, self.left, self.right = val, left, right

class Solution:
    def pathSum(self, root, targetSum):
        paths = []
        path = []

        def dfs(node, remaining):
            if not node:
                return
            path.append(node.val)
            if not node.left and not node.right and remaining == node.val:
                paths.append(list(path))
            else:
                dfs(node.left, remaining - node.val)
                dfs(node.right, remaining - node.val)
            path.pop()

        dfs(root, targetSum)
        return paths

root = TreeNode(5)
root.left = TreeNode(4, TreeNode(11, TreeNode(7), TreeNode(2)))
root.right = TreeNode(8, TreeNode(13), TreeNode(4, TreeNode(5), TreeNode(1)))
"""
WATCH = "stepper(watch(Solution().pathSum, root, 22))"


def shoot_second_solution(cell, name):
    readout = cell.locator(".widget-slider .widget-label:visible")
    for _ in range(2):
        before = readout.inner_text()
        cell.get_by_role("button", name="Next solution").click()
        expect(readout).not_to_have_text(before)
    cell.page.wait_for_timeout(1500)
    cell.locator(".puzzlelib").screenshot(path=ROOT / "docs" / name)


if __name__ == "__main__":
    stepper(Frogs(3)).save(ROOT / "docs" / "stepper.gif", seconds=0.5)
    with (
        tempfile.TemporaryDirectory() as scratch,
        lab(scratch) as (address, folder),
        chromium() as browser,
    ):
        lesson = Notebook(browser, address, "05_plumber.ipynb").run_all()
        shoot_second_solution(lesson.cell("stepper(record(many"), "stepper.png")
        write_notebook(folder / "pasted.ipynb", PATH_SUM, WATCH)
        pasted = Notebook(browser, address, "pasted.ipynb").run_all()
        shoot_second_solution(pasted.cell(WATCH), "watch.png")
