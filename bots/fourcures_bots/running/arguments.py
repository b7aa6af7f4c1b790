"""A bot's keyword arguments, as in `Mine(depth=3)`, and sweeps, as in `Mine(depth=1|2|4)`."""

import ast
import warnings
from typing import Any, NamedTuple

from fourcures_engine.wire.suggestions import quoted

from ..errors import BotLoadError

LONGEST_ARGUMENTS = 4096


class Value(NamedTuple):
    value: Any
    text: str
    """A spelling that depends only on the value that was written, not on spaces or quotes."""


def alternatives(arguments: str) -> dict[str, list[Value]]:
    """Each name's values, from the text between the parentheses. Raises `BotLoadError`."""
    found: dict[str, list[Value]] = {}
    for keyword in _keywords(arguments):
        if keyword.arg is None:
            raise _unreadable(arguments, "write each as name=value")
        if keyword.arg in found:
            raise _unreadable(arguments, f"{keyword.arg} is there twice")
        nodes, node = [], keyword.value
        while isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
            nodes.append(node.right)
            node = node.left
        try:
            found[keyword.arg] = [
                Value(ast.literal_eval(each), ast.unparse(each)) for each in (node, *nodes[::-1])
            ]
        except (ValueError, TypeError, RecursionError, OverflowError):
            cause = f"{keyword.arg} needs a Python literal, such as 3, 1.4, True or 'text'"
            raise _unreadable(arguments, cause) from None
    return found


def values(arguments: str) -> dict[str, Value]:
    """The same where there can be no sweep."""
    found = alternatives(arguments)
    for name in (name for name, options in found.items() if len(options) > 1):
        raise _unreadable(arguments, f"only a tournament takes several values of {name}")
    return {name: options[0] for name, options in found.items()}


def spelled(arguments: dict[str, Value]) -> str:
    return ", ".join(f"{name}={value.text}" for name, value in arguments.items())


def _keywords(arguments: str) -> list[ast.keyword]:
    if not arguments:
        return []
    if len(arguments) > LONGEST_ARGUMENTS:
        raise _unreadable(arguments, f"they may have {LONGEST_ARGUMENTS:,} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            call = ast.parse(f"bot({arguments})", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        call = None
    if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name) or call.args:
        raise _unreadable(arguments, "write them like depth=3, style='bold'")
    return call.keywords


def _unreadable(arguments: str, cause: str) -> BotLoadError:
    return BotLoadError(f"cannot read the arguments {quoted(arguments)}: {cause}")
