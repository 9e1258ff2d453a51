"""Which global names a cell's code makes, and which it uses."""

import ast
import symtable
from collections.abc import Iterable, Iterator
from copy import deepcopy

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


def needed(code: Iterable[ast.stmt]) -> set[str]:
    """The names that are used before the code itself makes them."""
    wanted, own = set[str](), set[str]()
    for statement in code:
        if isinstance(statement, ast.For):
            own |= made([statement]) & used([statement.target])
        wanted |= used([statement]) - own
        own |= made([statement])
    return wanted


def needed_by(code: Iterable[ast.AST], others: list[ast.stmt]) -> list[ast.stmt]:
    """Those of the other statements that make a name for this code, or for one that does."""
    names, found = used(code), list[ast.stmt]()
    while more := [each for each in others if each not in found and made([each]) & names]:
        found += more
        names |= used(more)
    return found


def calls(code: Iterable[ast.AST], function: str) -> list[ast.Call]:
    """The calls of a function, by its bare name or through a module under any name."""
    return [
        node
        for part in code
        for node in ast.walk(part)
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == function
    ]


def _table(code: Iterable[ast.AST]) -> symtable.SymbolTable:
    plain = (ast.unparse(_AsGenerators().visit(deepcopy(part))) for part in code)
    return symtable.symtable("\n".join(plain), "cell", "exec")


class _AsGenerators(ast.NodeTransformer):
    """From Python 3.12, symtable lists a comprehension's variable among the cell's own."""

    def visit(self, node: ast.AST) -> ast.AST:
        match self.generic_visit(node):
            case ast.ListComp(item, loops) | ast.SetComp(item, loops):
                return ast.GeneratorExp(item, loops)
            case ast.DictComp(key, value, loops):
                return ast.GeneratorExp(ast.Tuple([key, value]), loops)
        return node


def _globals_read(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        if symbol.is_global() and symbol.is_referenced():
            yield symbol.get_name()
    for inner in table.get_children():
        yield from _globals_read(inner)
