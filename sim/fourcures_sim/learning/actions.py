"""The action numbers, and the series of them that stands for each command.

A series opens with the command's type, which for the commonest types includes the first field.
The other fields follow, and then `done`. Seats count on from the deciding seat, which is 0.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.declarations import fields_of

from . import names
from .names import CARDS, CITIES, COLORS, SEATS, Names


def _each(prefix: str, values: Iterable[object]) -> list[str]:
    return [f"{prefix}:{value}" for value in values]


ACTIONS = Names(
    *(_each(kind, CITIES) for kind in ("drive", "direct_flight")),
    *(_each(kind, CITIES) for kind in ("charter_flight", "shuttle_flight")),
    _each("treat", COLORS),
    _each("cure", COLORS),
    _each("discard", CARDS),
    _each("pawn", range(1, SEATS)),
    names.EVENT_CARDS,
    "end_actions pass accept decline build_station give_card take_card",
    "store_event dispatch operations_flight retrieve_card acquire_card take_sample return_sample",
    "capture hide wait draw_card infect_locally infect_remotely sabotage escape",
    "move_teammate fly send_card remove_cube characterize process test_cure sequence",
    "place_sequence close_line skip reassign exchange",
    _each("name", [*CARDS, *names.MUTATION_CARDS, *names.MUTATION_EVENTS]),
    _each("seat", range(SEATS)),
    _each("color", COLORS),
    _each("role", names.ROLES),
    _each("dish", [*names.DISHES, "sequence"]),
    _each("line", range(2)),
    "samples cdc done",
)
ACTION_NAMES = tuple(ACTIONS)
DONE = ACTIONS["done"]
LONGEST_SERIES = 9

_WITH_FIRST_FIELD = (cmd.Travel, cmd.Treat, cmd.Cure, cmd.Discard)
# Each is the only answer in its phase, so its type goes without saying.
_WITHOUT_TYPE = ("arrange", "resolve_mutation")
_SEAT_FIELDS = ("seat", "pawn", "passenger")
_PREFIXES = {"color": "color", "role": "role", "dish": "dish", "into": "dish", "line": "line"}


@lru_cache(maxsize=1 << 15)
def series_of(command: cmd.Command, you: int, seats: int) -> tuple[int, ...]:
    # A card has only one holder, and `until` is not on offer.
    fields = [name for name in fields_of(type(command)) if name not in ("holder", "until")]
    words = [] if command.type in _WITHOUT_TYPE else [command.type]
    if isinstance(command, _WITH_FIRST_FIELD):
        words = [f"{command.type}:{getattr(command, fields.pop(0))}"]
    if isinstance(command, cmd.Travel):
        fields.remove("pawn")
        if command.pawn not in (None, you):
            words.insert(0, f"pawn:{((command.pawn or 0) - you) % seats}")
    if isinstance(command, cmd.Cure):
        fields.reverse()  # Samples first, since they set the number of cards.
    for field in fields:
        words += _words(field, getattr(command, field), you, seats)
    return (*(ACTIONS[word] for word in words), DONE)


def _words(field: str, value: Any, you: int, seats: int) -> Iterator[str]:
    if value is True:
        yield field
    elif isinstance(value, tuple):
        for item in value:
            if field == "cubes":
                yield from (f"name:{item.city}", f"color:{item.color}")
            else:
                yield f"name:{item}"
    elif value is not None and field in _SEAT_FIELDS:
        yield f"seat:{(value - you) % seats}"
    elif value is not None:
        yield f"{_PREFIXES.get(field, 'name')}:{value}"


def why_illegal(action: int, legal: Iterable[int]) -> str:
    if not 0 <= action < len(ACTIONS):
        return f"there is no action {action}; they run from 0 to {len(ACTIONS) - 1}"
    allowed = [f"{number} ({ACTION_NAMES[number]})" for number in legal]
    listed = ", ".join(allowed[:5]) + (f" and {len(allowed) - 5} more" if allowed[5:] else "")
    return f"action {action} ({ACTION_NAMES[action]}) is illegal now; the mask allows {listed}"
