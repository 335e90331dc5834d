"""The docstring under each field of a class, read when someone asks for help.

Pydantic can read them too, but does so as each class is made, which is a third of a command's start-up.
"""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise


def field_help(kind: type) -> dict[str, str]:
    """By field, inherited ones too."""
    bodies = (_classes(base.__module__).get(base.__qualname__, []) for base in reversed(kind.__mro__))
    found = {}
    for body in bodies:
        for pair in pairwise(body):
            match pair:
                case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                    found[name] = inspect.cleandoc(text)
    return found


@cache
def _classes(module: str) -> dict[str, list[ast.stmt]]:
    if module.startswith("pydantic"):
        return {}
    try:
        tree = ast.parse(inspect.getsource(sys.modules[module]))
    except (KeyError, OSError, TypeError):
        return {}
    return {node.name: node.body for node in tree.body if isinstance(node, ast.ClassDef)}
