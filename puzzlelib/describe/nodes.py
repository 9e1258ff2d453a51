"""Objects that hold others of their class: the nodes of a tree, a list or a graph."""

from collections.abc import Mapping
from typing import Any

from puzzlelib.describe.shapes import fields_of, is_atom, is_row

_VALUES = ("val", "value", "key", "name", "data", "label", "id")
_LINKS = {"left", "right", "next", "children", "neighbors", "neighbours"}
_UPWARDS, _SIDES = ("parent", "prev", "previous"), ("left", "right")


def _parts(node: Any) -> dict[Any, Any]:
    return fields_of(node) or {}


def branches_of(node: Any) -> list[tuple[str, Any]]:
    """The nodes of its own class that a node holds, each with its key if a dict holds it.

    A missing left or right child is None.
    """
    found: list[tuple[str, Any]] = []
    parts = _parts(node)
    sides: dict[Any, Any] = dict.fromkeys(_SIDES) if parts.keys() & _SIDES else {}
    for name, part in (sides | parts).items():
        if name in _UPWARDS:
            continue
        if _are_alike(node, part) or (part is None and name in _SIDES):
            found.append((str(name) if isinstance(node, dict) and name not in _LINKS else "", part))
        elif isinstance(part, Mapping):
            found += [(str(key), each) for key, each in part.items() if _are_alike(node, each)]
        elif is_row(part) or isinstance(part, set):
            found += [("", each) for each in part if _are_alike(node, each)]
    return found


def _are_alike(node: Any, other: Any) -> bool:
    if isinstance(node, dict) or is_atom(other) or type(other).__module__ == "builtins":
        return type(other) is type(node)
    return type(other).__mro__[-2] is type(node).__mro__[-2] is not tuple or type(other) is type(
        node
    )


def is_node(value: Any) -> bool:
    """Whether it is an object with a value of its own, and links or room for them."""
    if isinstance(value, list | tuple | dict | set | frozenset) or node_value(value) is None:
        return False
    fields = _parts(value)
    unlinked = any(fields[name] in (None, [], {}) for name in _LINKS & fields.keys())
    return unlinked or bool(branches_of(value))


def has_own_name(thing: Any) -> bool:
    return any(is_atom(part) for name, part in _parts(thing).items() if name in _VALUES)


def node_value(node: Any) -> Any:
    """Its `val`, `name` or the like, or else its plain fields, or else None."""
    plain = {
        name: part
        for name, part in _parts(node).items()
        if is_atom(part) and part is not None and not isinstance(part, bool)
        if name not in _LINKS
    }
    values = [plain[name] for name in _VALUES if name in plain][:1] or [*plain.values()]
    return tuple(values) if values[1:] else next(iter(values), None)


def nodes_under(root: Any, most: int = 300) -> list[Any]:
    """The nodes that `root` leads to, nearest first."""
    nodes, seen = [root], {id(root)}
    for node in nodes:
        for _, child in branches_of(node):
            if child is not None and id(child) not in seen and len(nodes) < most:
                seen.add(id(child))
                nodes.append(child)
    return nodes
