"""Commands as JSON."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields as dataclass_fields
from functools import lru_cache
from typing import Any

from marshmallow import ValidationError, fields

from ..core.commands import COMMAND_TYPES, Command
from ..core.pieces import HAND_LIMIT
from . import schema as s
from .suggestions import quoted, way_out

_MOST_CARDS = 2 * HAND_LIMIT


def _fields_by_type() -> dict[str, dict[str, fields.Field[Any]]]:
    to = s.city("Where the pawn goes.", required=True)
    moved = s.seat("The seat whose pawn moves.", required=True)
    travel = {"to": to, "pawn": s.seat("The seat that the Dispatcher moves; by default, yours.")}
    replace = s.city("The station to move; named when all six are built, and only then.")
    asked: dict[str, Any] = {"holder": s.seat("The teammate whose card you ask for.")}
    hand_over = {
        "card": s.card("The city card that changes hands.", required=True),
        "seat": s.seat("The other party.", required=True),
    }
    by_type: dict[str, Any] = {
        **dict.fromkeys(("drive", "direct_flight", "charter_flight", "shuttle_flight"), travel),
        "dispatch": {"pawn": moved, "to": to},
        "operations_flight": {"to": to, "card": s.card("The city card to pay.", required=True)},
        "build_station": {"replace": replace},
        "treat": {"color": s.color("The color to treat.", required=True)},
        "give_card": hand_over,
        "take_card": hand_over,
        "cure": {
            "color": s.color("The disease to cure.", required=True),
            "cards": s.Items(s.card(), 0, _MOST_CARDS, "The cards, in any order.", required=True),
        },
        "store_event": {"card": s.card("An event card in the discard pile.", required=True)},
        "discard": {"card": s.card("A card in your hand.", required=True)},
        "airlift": {"pawn": moved, "to": to} | asked,
        "government_grant": {"city": s.city("Where to build.", required=True), "replace": replace}
        | asked,
        "resilient_population": {"city": s.city("The infection card.", required=True)} | asked,
        "one_quiet_night": asked,
        "forecast": asked,
        "arrange": {
            "order": s.Items(
                s.city(), 0, _MOST_CARDS, "The cards shown, next to be drawn first.", required=True
            )
        },
        "pass": {"until": s.Choice("a time", ["turn_end"], "Also pass this turn's later windows.")},
    }
    return by_type


def _schemas() -> dict[str, type[s.StrictSchema]]:
    by_type = _fields_by_type()
    return {
        name: type(
            f"{kind.__name__}Schema",
            (s.StrictSchema,),
            {
                "__doc__": kind.__doc__,
                "type": s.Choice("this command's type", [name], required=True),
                **by_type.get(name, {}),
            },
        )
        for name, kind in COMMAND_TYPES.items()
    }


COMMAND_SCHEMAS = _schemas()
_LOADERS = {name: schema() for name, schema in COMMAND_SCHEMAS.items()}


class CommandField(fields.Field[Command]):
    """Any command, told apart by its `type`."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Command:
        if not isinstance(value, Mapping):
            example = '{"type": "drive", "to": "paris"}'
            raise ValidationError(f"a command is an object like {example}, not {quoted(value)}")
        name = value.get("type")
        if name is None:
            raise ValidationError({"type": 'a command needs a type, such as "drive"'})
        if not isinstance(name, str) or name not in _LOADERS:
            cause = f"{quoted(name)} is not a command; {way_out(name, _LOADERS)}"
            raise ValidationError({"type": cause})
        loaded = _LOADERS[name].load(value)
        return COMMAND_TYPES[loaded.pop("type")](**loaded)


_ANY_COMMAND = CommandField()


def command_from_json(data: object) -> Command:
    """Reads input. Raises `Malformed`."""
    try:
        if type(data) is dict:
            with suppress(TypeError):  # A list among the values cannot be a cache's key.
                return _read_once(**data)
        return _ANY_COMMAND._deserialize(data)
    except ValidationError as error:
        raise s.malformed(error.messages) from None


@lru_cache(maxsize=8192, typed=True)
def _read_once(**data: object) -> Command:
    """The same few commands come again and again, and a schema takes longer than a move."""
    return _ANY_COMMAND._deserialize(data)


def command_from_reply(data: Mapping[str, Any]) -> Command | None:
    """Reads a service's own words, ignoring what is new; None for a type that is new."""
    kind = COMMAND_TYPES.get(data["type"])
    if kind is None:
        return None
    return kind(**{f.name: data[f.name] for f in dataclass_fields(kind) if f.name in data})


def command_to_json(command: Command) -> dict[str, Any]:
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in command._json.items()
    }


def commands_for_encoding(commands: tuple[Command, ...]) -> list[dict[str, Any]]:
    """Many commands at no cost. The dicts are shared: encode them, never change them."""
    return [command._json for command in commands]
