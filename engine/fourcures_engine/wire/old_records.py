"""Records of earlier formats, in today's shape. What is malformed is left to the schema."""

from collections.abc import Mapping
from operator import itemgetter
from typing import Any


def upcast(record: Mapping[str, Any]) -> Mapping[str, Any]:
    return _from_format_1(dict(record)) if record.get("format") == 1 else record


def _from_format_1(record: dict[str, Any]) -> dict[str, Any]:
    options, moves, said = record.get("options"), record.get("moves"), record.get("said") or []
    if isinstance(options, Mapping) and isinstance(position := options.get("position"), Mapping):
        record["options"] = {**options, "position": _position(dict(position))}
    if isinstance(moves, list) and isinstance(said, list) and all(map(_has_a_place, said)):
        # Signals could stand apart from the moves, each with the index of the move after it.
        placed = [(signal.pop("before"), signal) for signal in map(dict, said)]
        in_order = sorted([*placed, *enumerate(moves)], key=itemgetter(0))
        record["moves"] = [_with_arrange(move) for _, move in in_order]
        record.pop("said", None)
    return record


def _position(position: dict[str, Any]) -> dict[str, Any]:
    """Piles with Mutation cards had fields of their own, and `...` held no epidemic."""
    if isinstance(deck := position.get("player_deck"), list) and "..." in deck:
        position.setdefault("epidemics_left", 0)
    for name in ("infection_deck", "infection_discard"):
        if (cards := position.pop(f"full_{name}", None)) is not None:
            position[name] = cards
    return position


def _has_a_place(signal: object) -> bool:
    return isinstance(signal, Mapping) and type(signal.get("before")) is int


def _with_arrange(move: Any) -> Any:
    match move:
        case {"command": {"type": "arrange_cards"} as command}:
            return {**move, "command": {**command, "type": "arrange"}}
    return move
