"""What interview sites give a program with no import. This source is copied into notebooks."""

from collections import deque


class TreeNode:
    def __init__(self, val=0, left=None, right=None):
        self.val, self.left, self.right = val, left, right


def tree_from_list(values):
    """A binary tree from its values, level by level. None stands for a missing child."""
    nodes = deque(None if value is None else TreeNode(value) for value in values)
    root = nodes.popleft() if nodes else None
    parents = deque([root] if root else [])
    while nodes and parents:
        parent = parents.popleft()
        parent.left = nodes.popleft()
        parent.right = nodes.popleft() if nodes else None
        parents.extend(child for child in (parent.left, parent.right) if child)
    if any(nodes):
        raise ValueError("This list is not a tree: it has a value with no parent above it.")
    return root


def node_with_value(root, value):
    """The node of a tree that holds this value."""
    nodes = [root]
    for node in nodes:
        if node and node.val == value:
            return node
        nodes += [node.left, node.right] if node else []
    raise ValueError(f"The tree has no node with the value {value!r}.")


def tree_if_result_is(result, values):
    """A list that is to be compared with a tree is a tree too."""
    return tree_from_list(values) if isinstance(result, TreeNode) else values
