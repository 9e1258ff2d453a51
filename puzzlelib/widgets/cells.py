"""Which notebook cells show a widget, so that running a cell again frees what it replaces."""

import gc
from typing import Any

from IPython.core.getipython import get_ipython

_MOST_SEARCHED = 1000
_homes: dict[Any, dict[str, str]] = {}  # each widget's cells, and the runs that made or showed it


def _shell() -> Any:
    return get_ipython()


def _running() -> tuple[str, str]:
    """The cell that is running, and this run of it. Only a notebook says."""
    get_parent = getattr(getattr(_shell(), "kernel", None), "get_parent", dict)
    request: dict[str, Any] = get_parent() or {}
    cell = request.get("metadata", {}).get("cellId")
    return (cell, request["header"]["msg_id"]) if cell else ("", "")


def note(widget: Any) -> None:
    """The running cell has made or shown `widget`."""
    cell, run = _running()
    if cell:
        _shell().events.register("post_run_cell", _free_replaced)
        _homes.setdefault(widget, {})[cell] = run


def being_replaced() -> list[Any]:
    """The widgets of the running cell's previous run."""
    cell, run = _running()
    return [widget for widget, homes in _homes.items() if homes.get(cell, run) != run]


def _free_replaced(_: Any) -> None:
    if _free_homeless():
        gc.collect()  # A widget refers to itself, and its trace may be very large.


def _free_homeless() -> bool:
    for widget in being_replaced():
        del _homes[widget][_running()[0]]
    homeless = [widget for widget, homes in _homes.items() if not homes and not _is_named(widget)]
    for widget in homeless:
        del _homes[widget]
        _forget_result(widget)
        _close(widget)
    return bool(homeless)


def _is_named(widget: Any) -> bool:
    """Whether the notebook still has it in a variable, or in a list or dict of them."""
    values = [value for name, value in _shell().user_ns.items() if name[0] != "_" and name != "Out"]
    for value in values[:]:
        if type(value) in (list, tuple, dict) and len(value) < _MOST_SEARCHED:
            values += value.values() if type(value) is dict else value
    return any(value is widget for value in values)


def _forget_result(widget: Any) -> None:
    names = _shell().user_ns
    for number in [number for number, result in names["Out"].items() if result is widget]:
        del names["Out"][number]
        if names.get(f"_{number}") is widget:
            _shell().del_var(f"_{number}")  # and with it _, __ and ___


def _close(widget: Any) -> None:
    own = [getattr(widget, name) for name in ("layout", "style") if hasattr(widget, name)]
    for part in [*getattr(widget, "children", ()), *own]:
        _close(part)
    widget.close()
