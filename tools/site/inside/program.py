"""Reads what was typed on `try/` into plain Python, for a run or a notebook. It runs none of it."""

import ast
import inspect
import re
import textwrap
from dataclasses import dataclass

from puzzlelib.language import N_, tr
from tools.site.inside import interview

_GIVEN = {
    "typing": "Any Callable Deque Dict Iterable Iterator List Optional Set Tuple Union",
    "collections": "Counter OrderedDict defaultdict deque",
    "functools": "cache lru_cache reduce",
    "itertools": "accumulate combinations pairwise permutations product",
    "heapq": "heapify heappop heappush",
    "bisect": "bisect_left bisect_right",
    "math": "ceil comb factorial floor gcd inf isqrt sqrt",
}
_MODULES = *_GIVEN, "copy", "operator", "random", "re", "string", "sys"
_JSON_WORDS = {"null": None, "true": True, "false": False}
_IS_A_TREE = re.compile(r"""['"]?(Optional\[)?['"]?(None \| )?TreeNode""")
_UNREADABLE = {
    "code": N_("Python cannot read the code: {reason}."),
    "call": N_("Python cannot read the call: {reason}."),
    "expected": N_("Python cannot read the expected result: {reason}."),
}


class Refusal(Exception):
    """Something to fix before a run. `field` is "code", "call" or "expected"."""

    def __init__(self, message: str, field: str, line: int | None = None) -> None:
        self.message, self.field, self.line = message, field, line


@dataclass(frozen=True)
class Program:
    given: str  # what the code uses with no import
    code: str  # with its lines where they were typed
    arguments: str  # those of `watch`
    expected: str  # empty if there is none. It may use `trace`.


def read(code: str, call: str, expected: str) -> Program:
    code = textwrap.dedent(code.replace("\N{NO-BREAK SPACE}", " "))  # as web pages indent
    module = _parse(code, "code")
    if not _functions(module):
        raise Refusal(tr("Paste a function first. It begins with `def`."), "code")
    called, wanted = _call_in(_parse(call.strip(), "call").body)
    if call.strip() and not called:
        raise Refusal(_ask_for_call(module), "call")
    if own := _own_call(module, called):  # It is watched, so it must not run beforehand as well.
        called, wanted = _call_in([own])
        before = code.split("\n")[: own.lineno]
        before[-1] = before[-1].encode()[: own.col_offset].decode()
        code = "\n".join(before) + ("pass" if own.col_offset else "")
    if not called:
        raise Refusal(_ask_for_call(module), "call")
    if expected.strip():
        wanted = _parse(expected.strip(), "expected", "eval").body
    parts = [called.func, *_with_trees(called, _definition(module, called))]
    arguments = ", ".join(map(_written, parts))
    expected = _written(wanted) if wanted else ""
    if isinstance(wanted, ast.List) and _uses_trees(f"{code}\n{arguments}"):
        expected = f"tree_if_result_is(trace.value, {expected})"
    return Program(_given(f"{code}\n{arguments}\n{expected}"), code, arguments, expected)


def _parse(source: str, field: str, mode: str = "exec"):
    try:
        compile(source, field, mode, dont_inherit=True)  # It finds more mistakes than the parser.
        return ast.parse(source, mode=mode)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line, reason = getattr(error, "lineno", None), getattr(error, "msg", error)
        if field == "code" and line:
            said = tr("Python cannot read line {line}: {reason}.", line=line, reason=reason)
            raise Refusal(said, field, line) from None
        raise Refusal(tr(_UNREADABLE[field], reason=reason), field) from None


def _call_in(statements: list[ast.stmt]) -> tuple[ast.Call | None, ast.expr | None]:
    """The call in `f(x)`, `y = f(x)`, `print(f(x))` or `assert f(x) == y`, and what is expected."""
    match statements:
        case [ast.Expr(ast.Call(ast.Name("print"), [ast.Call() as call]))]:
            return call, None
        case [ast.Expr(ast.Call() as call) | ast.Assign(value=ast.Call() as call)]:
            return call, None
        case [ast.Assert(ast.Compare(ast.Call() as call, [ast.Eq()], [wanted]))]:
            return call, wanted
    return None, None


def _own_call(module: ast.Module, typed: ast.Call | None) -> ast.stmt | None:
    """The code's last call of a function of its own; or, if a call was typed, that same call."""
    statements: list[ast.stmt] = []
    for each in module.body:
        is_main = isinstance(each, ast.If) and ast.unparse(each.test) == "__name__ == '__main__'"
        statements += each.body if is_main else [each]
    for statement in reversed(statements):
        call, _ = _call_in([statement])
        if call and (ast.dump(call) == ast.dump(typed) if typed else _definition(module, call)):
            return statement
    return None


def _functions(module: ast.Module) -> list[tuple[str, ast.FunctionDef]]:
    """Those that can be called from outside, each with what a call has before its name."""
    holders = [("", module)]
    holders += [(f"{x.name}().", x) for x in module.body if isinstance(x, ast.ClassDef)]
    return [
        (owner, each)
        for owner, holder in holders
        for each in holder.body
        if isinstance(each, ast.FunctionDef) and not each.name.startswith("__")
    ]


def _definition(module: ast.Module, call: ast.Call) -> ast.FunctionDef | None:
    name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
    return next((each for _, each in _functions(module)[::-1] if each.name == name), None)


def _parameters(function: ast.FunctionDef | None) -> list[ast.arg]:
    written = [*function.args.posonlyargs, *function.args.args] if function else []
    return [each for each in written if each.arg != "self"]


def _ask_for_call(module: ast.Module) -> str:
    owner, function = _functions(module)[0]
    call = f"{owner}{function.name}({', '.join(each.arg for each in _parameters(function))})"
    return tr(
        "Write one call to run, such as `{call}`, with a value in place of each name.", call=call
    )


def _with_trees(call: ast.Call, function: ast.FunctionDef | None) -> list[ast.AST]:
    """The call's arguments, in which a list may stand for a tree, and then a value for a node."""
    parameters, has_tree = _parameters(function), False

    def converted(value: ast.expr, parameter: ast.arg | None) -> ast.expr:
        nonlocal has_tree
        if parameter and parameter.annotation:
            is_tree = bool(_IS_A_TREE.match(ast.unparse(parameter.annotation)))
        else:
            holds_null = any(getattr(x, "id", "") == "null" for x in getattr(value, "elts", ()))
            is_tree = holds_null or bool(parameter and parameter.arg == "root")
        if is_tree and isinstance(value, ast.List):
            source = f"tree_from_list({ast.unparse(value)})"
            source, has_tree = source if has_tree else f"(first_tree := {source})", True
        elif is_tree and has_tree and re.fullmatch(r"-?\d+", ast.unparse(value)):
            source = f"node_with_value(first_tree, {ast.unparse(value)})"
        else:
            return value
        return ast.parse(source, mode="eval").body

    by_name = {each.arg: each for each in parameters}
    by_place = dict(enumerate(parameters))
    return [
        *(converted(value, by_place.get(at)) for at, value in enumerate(call.args)),
        *(ast.keyword(x.arg, converted(x.value, by_name.get(x.arg))) for x in call.keywords),
    ]


class _FromJson(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(_JSON_WORDS[node.id]) if node.id in _JSON_WORDS else node


def _written(node: ast.AST) -> str:
    return ast.unparse(_FromJson().visit(node))


def _uses_trees(source: str) -> bool:
    return bool(re.search(r"\b(TreeNode|tree_from_list)\b", source))


def _given(source: str) -> str:
    words = set(re.findall(r"\w+", source))
    lines = [f"import {module}" for module in _MODULES if re.search(rf"\b{module}\.\w", source)]
    for module, names in _GIVEN.items():
        if used := [name for name in names.split() if name in words]:
            lines.append(f"from {module} import {', '.join(used)}")
    if _uses_trees(source):
        lines.append(inspect.getsource(interview).partition("\n\n")[2])
    return "\n".join(lines).strip()
