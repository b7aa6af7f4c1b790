"""The engine's command schemas as one union."""

from fourcures_engine.core.commands import COMMAND_TYPES
from fourcures_engine.wire.inputs import input_schema

from .fields import Union

COMMAND = Union(
    "Command",
    "What a seat can do, told apart by `type`. Every entry of a view's `legal` is one, ready to "
    "send. Later versions may add types.",
    {name: input_schema(kind) for name, kind in COMMAND_TYPES.items()},
)
PLAN_STEP = Union(
    "PlanStep",
    "A `Command` other than `say`.",
    {name: schema for name, schema in COMMAND.members.items() if name != "say"},
)
