"""The engine's command schemas as one union."""

from fourcures_engine.wire.commands import COMMAND_SCHEMAS

from .fields import Union

COMMAND = Union(
    "Command",
    "What a seat can do, told apart by `type`. Every entry of a view's `legal` is one, ready to "
    "send. Later versions may add types.",
    COMMAND_SCHEMAS,
)
