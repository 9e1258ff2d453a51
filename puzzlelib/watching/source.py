"""A learner's function as text and as a syntax tree."""

import ast
import linecache
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from types import CodeType
from typing import NamedTuple, TypeVar

Syntax = TypeVar("Syntax", bound=ast.AST)
HARMLESS = {
    *("len", "range", "abs", "min", "max", "sum", "any", "all", "enumerate", "zip", "divmod"),
    *("int", "str", "tuple", "frozenset", "sorted", "reversed"),
}
_PLAIN_STATEMENTS = (
    *(ast.If, ast.For, ast.While, ast.Assign, ast.Expr, ast.Return),
    *(ast.Break, ast.Continue, ast.Pass, ast.Global, ast.Nonlocal),
)
_FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda


class Source(NamedTuple):
    lines: list[str]  # empty if the source is not to be had
    first: int
    tree: ast.AST

    def statement_at(self, line: int) -> ast.stmt | None:
        """The first statement that begins on a line, or else the innermost that holds it."""
        return _statements(self.tree).get(line)

    def quote(self, node: ast.expr) -> str:
        """As it was typed, if that was on one line."""
        if node.lineno != node.end_lineno:
            return ast.unparse(node)
        line = self.lines[node.lineno - self.first].encode()
        return line[node.col_offset : node.end_col_offset].decode()

    def returns_a_value(self) -> bool:
        return type(self.tree) is ast.Lambda or any(x.value for x in self.nodes(ast.Return))

    def nodes(self, kind: type[Syntax]) -> list[Syntax]:
        """Those of one kind in the function's own body, in the order in which they are written."""
        return [node for node in _body(self.tree) if isinstance(node, kind)]


@lru_cache(maxsize=100)
def _body(function: ast.AST) -> list[ast.AST]:
    found, todo = [], list(ast.iter_child_nodes(function))[::-1]
    while todo:
        found.append(node := todo.pop())
        if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            todo += list(ast.iter_child_nodes(node))[::-1]
    return found


@lru_cache(maxsize=100)
def _statements(function: ast.AST) -> dict[int, ast.stmt]:
    statements = [node for node in _body(function) if isinstance(node, ast.stmt)]
    holding = {line: statement for statement in statements for line in lines_of(statement)}
    return holding | {statement.lineno: statement for statement in statements[::-1]}


def lines_of(node: ast.stmt | ast.expr) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def heading(statement: ast.stmt) -> list[ast.AST]:
    """The nodes of a statement, without those of the statements inside it."""
    parts = (each for each in ast.iter_child_nodes(statement) if not isinstance(each, ast.stmt))
    return [node for part in parts for node in ast.walk(part)]


def is_read(node: ast.AST) -> bool:
    return isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)


def called_name(call: ast.Call) -> str:
    return str(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))


def source_of(code: CodeType) -> Source:
    lines = linecache.getlines(code.co_filename)
    for node in syntax_of(code):
        if isinstance(node, _FUNCTIONS) and getattr(node, "name", "<lambda>") == code.co_name:
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
            if first == code.co_firstlineno:
                return Source(lines[first - 1 : node.end_lineno], first, node)
    return Source([], code.co_firstlineno, ast.Pass())


def syntax_of(code: CodeType) -> list[ast.AST]:
    """All the nodes of the file or the cell that holds `code`."""
    return _parsed("".join(linecache.getlines(code.co_filename)))


@lru_cache(maxsize=8)
def _parsed(text: str) -> list[ast.AST]:
    with suppress(SyntaxError):  # The file has been edited since it was run.
        return list(ast.walk(ast.parse(text)))
    return []


def names_in(node: ast.AST) -> list[str]:
    """In the order in which they are written."""
    names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
    return [each.id for each in sorted(names, key=lambda x: (x.lineno, x.col_offset))]


def changing_lines(source: Source, is_followed: Callable[[ast.expr], bool]) -> set[int]:
    """The lines that may change a list or an object, other than in a function that is traced."""

    def changes(node: ast.AST) -> bool:
        if isinstance(node, ast.Call):
            return not (ast.unparse(node.func) in HARMLESS or is_followed(node.func))
        return isinstance(node, ast.Subscript | ast.Attribute) and type(node.ctx) is not ast.Load

    return _lines_where(source, changes)


def assigning_lines(source: Source) -> set[int]:
    return _lines_where(source, lambda x: isinstance(x, ast.Name) and type(x.ctx) is not ast.Load)


def _lines_where(source: Source, test: Callable[[ast.AST], bool]) -> set[int]:
    """The lines of each statement that has such a node, or that is not of a plain kind."""
    lines: set[int] = set()
    for statement in source.nodes(ast.stmt):
        parts = heading(statement)
        if not isinstance(statement, _PLAIN_STATEMENTS) or any(map(test, parts)):
            last = max((getattr(part, "end_lineno", 0) for part in parts), default=0)
            lines.update(range(statement.lineno, max(last, statement.lineno) + 1))
    return lines
