"""Programs that differ from a reference answer in one small way."""

import ast
import symtable
import sys
from copy import deepcopy

from puzzlelib.exercises.inspection import source_of

SWAPS = {
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq], ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.Eq], ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE, ast.Is], ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.In: [ast.NotIn], ast.NotIn: [ast.In], ast.Is: [ast.IsNot], ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub, ast.Mult], ast.Sub: [ast.Add], ast.Mult: [ast.Add], ast.FloorDiv: [ast.Mult],
    ast.And: [ast.Or], ast.Or: [ast.And],
}  # fmt: skip
NAMES = {
    "sum": "max", "max": "min", "min": "max", "all": "any", "any": "all", "reversed": "list",
    "rows": "cols", "cols": "rows", "row": "col", "col": "row", "left": "right", "right": "left",
    "state": "child", "child": "state", "popleft": "pop", "append": "extend", "extend": "append",
}  # fmt: skip


def code(text):
    return ast.parse(text).body[0]


def expression(text):
    return code(text).value


def changed(node, **fields):
    node = deepcopy(node)
    vars(node).update(fields)
    return node


def variants(node):
    """What might have been written in place of one node."""
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Compare():
            for place, op in enumerate(node.ops):
                for other in SWAPS[type(op)]:
                    yield changed(node, ops=[*node.ops[:place], other(), *node.ops[place + 1 :]])
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (changed(node, op=other()) for other in SWAPS.get(type(node.op), []))
            if isinstance(node, ast.AugAssign):
                yield ast.Assign([node.target], node.value)
            else:
                yield from getattr(node, "values", None) or (node.left, node.right)
        case ast.UnaryOp():
            yield node.operand
        case ast.Name(id=name, ctx=ast.Load()) if name in NAMES:
            yield changed(node, id=NAMES[name])
        case ast.Attribute(attr=name) if name in NAMES:
            yield changed(node, attr=NAMES[name])
        case ast.Call(func=ast.Attribute(attr="pop"), args=[]):
            yield changed(node, args=[ast.Constant(0)])
        case ast.Call(args=[only]):
            yield only
        case ast.List(elts=[_, _, *_] as items) | ast.Tuple(elts=[_, _, *_] as items):
            for place in range(len(items)):
                yield changed(node, elts=items[:place] + items[place + 1 :])
        case ast.If() | ast.IfExp() | ast.While():
            yield from (changed(node, test=ast.Constant(each)) for each in (True, False))
        case ast.Expr() | ast.Return() | ast.Assign() | ast.Continue():
            yield ast.Pass()
    if isinstance(node, ast.For | ast.comprehension):
        for part in ":1", ":3", ":6", ":10", "1:", ":-1", "-3:":
            yield changed(node, iter=expression(f"list({ast.unparse(node.iter)})[{part}]"))
    if isinstance(node, ast.For):
        yield changed(node, body=[*node.body, ast.Break()])
    if isinstance(node, ast.FunctionDef) and node.args.args and calls_itself(node):
        for decorator in "capped(8)", "capped(20)", "capped(50)", "remembered", "once":
            yield changed(node, decorator_list=[expression(decorator)])


def calls_itself(function):
    return any(getattr(node, "id", None) == function.name for node in ast.walk(function))


def capped(most):
    """A depth cap: deeper calls give nothing."""

    def decorate(function):
        depth = 0

        def call(*args):
            nonlocal depth
            depth += 1
            try:
                return function(*args) if depth <= most else None
            finally:
                depth -= 1

        return call

    return decorate


def remembered(function, again=lambda result: result):
    """A cache that ignores the path: it knows a call by the state that it is at."""
    results = {}

    def call(*args):
        key = repr([arg[-1:] if isinstance(arg, list) else arg for arg in args])
        if key in results:
            return again(results[key])
        results[key] = function(*args)
        return results[key]

    return call


def once(function):
    """A lasting mark: a second call at a state finds nothing."""
    return remembered(function, lambda result: type(result)())


def mutants(reference):
    """The source of each mutant. Type hints are left alone, since they do nothing."""
    tree = ast.parse(source_of(reference))
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.AnnAssign):
            node.annotation = expression("object")
    found = {ast.unparse(tree): None}
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            holder = value if isinstance(value, list) else vars(parent)
            for key, node in enumerate(value) if isinstance(value, list) else [(field, value)]:
                for holder[key] in list(variants(node)):
                    found[ast.unparse(ast.fix_missing_locations(tree))] = None
                holder[key] = node
    return [source for source in list(found)[1:] if _is_python(source)]


def _is_python(source):
    """A mutant may have lost the variable that a `nonlocal` names."""
    try:
        symtable.symtable(source, "<mutant>", "exec")
    except SyntaxError:
        return False
    return True


def built(reference, source):
    names = {**vars(sys.modules[reference.__module__])}
    names.update(capped=capped, remembered=remembered, once=once)
    exec(compile(source, "<mutant>", "exec", dont_inherit=True), names)
    return names[reference.__name__]
