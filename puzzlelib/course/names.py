"""Which global names a cell's code makes, and which it uses."""

import ast
import symtable
from collections.abc import Iterable, Iterator

from IPython.core.inputtransformer2 import TransformerManager


def statements(source: str) -> list[ast.stmt]:
    """A cell's statements, with any %magic as plain Python. None, if it has a syntax error."""
    try:
        code = TransformerManager().transform_cell(source)
        symtable.symtable(code, "cell", "exec")
        return ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # The last two: deep nesting.
        return []


def is_import(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Import | ast.ImportFrom)


def made(code: Iterable[ast.AST]) -> set[str]:
    """The names that are assigned or defined. Imports do not count."""
    return {symbol.get_name() for symbol in _table(code).get_symbols() if symbol.is_assigned()}


def used(code: Iterable[ast.AST]) -> set[str]:
    return set(_globals_read(_table(code)))


def calls(code: Iterable[ast.AST], function: str) -> list[ast.Call]:
    spellings = function, f"puzzlelib.{function}"
    return [
        node
        for part in code
        for node in ast.walk(part)
        if isinstance(node, ast.Call) and ast.unparse(node.func) in spellings
    ]


def _table(code: Iterable[ast.AST]) -> symtable.SymbolTable:
    return symtable.symtable("\n".join(map(ast.unparse, code)), "cell", "exec")


def _globals_read(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        if symbol.is_global() and symbol.is_referenced():
            yield symbol.get_name()
    for inner in table.get_children():
        yield from _globals_read(inner)
