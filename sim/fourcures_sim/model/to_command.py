"""From the compiled model's moves to the engine's commands."""

from typing import Any

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.view import View

from ..tables import CARD_NAMES, CITY_COLORS, COLOR_NAMES, names_in
from . import moves

_COMMANDS: dict[int, Any] = {
    moves.DRIVE: cmd.Drive,
    moves.SHUTTLE: cmd.ShuttleFlight,
    moves.DISPATCH: cmd.Dispatch,
    moves.DIRECT: cmd.DirectFlight,
    moves.CHARTER: cmd.CharterFlight,
    moves.OPERATIONS_FLIGHT: cmd.OperationsFlight,
    moves.BUILD: cmd.BuildStation,
    moves.TREAT: cmd.Treat,
    moves.GIVE: cmd.GiveCard,
    moves.TAKE: cmd.TakeCard,
    moves.STORE: cmd.StoreEvent,
    moves.CURE: cmd.Cure,
    moves.AIRLIFT: cmd.Airlift,
    moves.FORECAST: cmd.Forecast,
    moves.GRANT: cmd.GovernmentGrant,
    moves.QUIET: cmd.OneQuietNight,
    moves.RESILIENT: cmd.ResilientPopulation,
    moves.DISCARD: cmd.Discard,
    moves.ARRANGE: cmd.Arrange,
}
KINDS: dict[str, int] = {command.type: kind for kind, command in _COMMANDS.items()}


def command_for(move: int, view: View) -> cmd.Command:
    """The move as the viewing seat would send it."""
    kind = moves.kind_of(move)
    if kind == moves.PASS:
        return passing(view)
    fields = _fields(move, view.active)
    if moves.AIRLIFT <= kind <= moves.RESILIENT:
        fields["holder"] = _other_holder(_COMMANDS[kind].type, view)
    command: cmd.Command = _COMMANDS[kind](**fields)
    return command


def passing(view: View) -> cmd.Command:
    if view.step == "actions":
        return cmd.EndActions()
    # Whatever is worth playing against this turn's infections is played before the first.
    return cmd.Pass("turn_end" if view.step == "before_infection" else None)


def _fields(move: int, active: int) -> dict[str, Any]:
    kind, seat, number, detail = moves.unpack(move)
    city = CARD_NAMES[number]
    match kind:
        case moves.DRIVE | moves.SHUTTLE | moves.DIRECT | moves.CHARTER:
            return {"to": city, "pawn": None if seat == active else seat}
        case moves.DISPATCH | moves.AIRLIFT:
            return {"to": city, "pawn": seat}
        case moves.OPERATIONS_FLIGHT:
            return {"to": city, "card": CARD_NAMES[detail]}
        case moves.BUILD | moves.GRANT:
            replaced = {"replace": None if detail == moves.NO_CITY else CARD_NAMES[detail]}
            return replaced | {"city": city} if kind == moves.GRANT else replaced
        case moves.TREAT:
            return {"color": COLOR_NAMES[detail]}
        case moves.GIVE | moves.TAKE:
            return {"card": CARD_NAMES[detail], "seat": seat}
        case moves.STORE | moves.DISCARD:
            return {"card": CARD_NAMES[detail]}
        case moves.CURE:
            color = CITY_COLORS[detail.bit_length() - 1]
            return {"color": COLOR_NAMES[color], "cards": names_in(detail)}
        case moves.RESILIENT:
            return {"city": city}
        case moves.ARRANGE:
            shifts = range(0, number * moves.CITY_BITS, moves.CITY_BITS)
            return {"order": [CARD_NAMES[detail >> shift & moves.CITY_FIELD] for shift in shifts]}
    return {}


def _other_holder(card: str, view: View) -> int | None:
    for holder, seat in enumerate(view.seats):
        if holder != view.you and card in (*(seat.hand or ()), seat.stored):
            return holder
    return None
