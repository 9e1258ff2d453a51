"""Makes a deep recursion through C, as with `@cache` or `sum`, end in a RecursionError.

Python guards the stack that it can see, which is 10 MB. The browser keeps a second, much shorter
one, and Pyodide dies when that overflows. They grow together, so Python is told that it has less.
"""

import ctypes

ROOM = 200_000  # in bytes. Chromium's own stack ends at about 320,000 of them.


def guard_the_stack() -> None:
    python, pointer = ctypes.pythonapi, ctypes.c_void_p
    top = ctypes.CDLL(None).emscripten_stack_get_base
    top.restype = python.PyThreadState_Get.restype = pointer
    python.PyUnstable_ThreadState_SetStackProtection(
        pointer(python.PyThreadState_Get()), pointer(top() - ROOM), ctypes.c_size_t(ROOM)
    )


def load_ipython_extension(shell: object) -> None:
    guard_the_stack()
