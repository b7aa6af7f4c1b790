"""From the compiled model's moves to the engine's commands."""

from typing import Any

from fourcures_engine.content.in_the_lab import commands as lab
from fourcures_engine.content.on_the_brink import commands as brink
from fourcures_engine.core import commands as cmd
from fourcures_engine.core.view import View

from ..tables import (
    CARD_NAMES,
    CDC,
    CENTRIFUGE,
    COLOR_NAMES,
    DISEASES,
    DISH_NAMES,
    INFECTION_NAMES,
    LINES,
    MUTATION_NAMES,
    ONTO_A_LINE,
    ROLE_NAMES,
    names_in,
)
from . import moves
from .seating import seat_at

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
    moves.TAKE_SAMPLE: brink.TakeSample,
    moves.RETRIEVE: brink.RetrieveCard,
    moves.ACQUIRE: brink.AcquireCard,
    moves.RETURN_SAMPLE: brink.ReturnSample,
    moves.BORROWED_TIME: brink.BorrowedTime,
    moves.TRAVEL_BAN: brink.CommercialTravelBan,
    moves.HOSPITAL: brink.MobileHospital,
    moves.ASSIGNMENT: brink.NewAssignment,
    moves.VACCINE: brink.RapidVaccineDeployment,
    moves.REEXAMINED: brink.ReexaminedResearch,
    moves.REMOTE: brink.RemoteTreatment,
    moves.ORDERS: brink.SpecialOrders,
    moves.CAPTURE: brink.Capture,
    moves.MUTATE: brink.ResolveMutation,
    moves.FLY: lab.Fly,
    moves.SEND: lab.SendCard,
    moves.REMOVE_CUBE: lab.RemoveCube,
    moves.ESCORT: lab.MoveTeammate,
    moves.SANITATION: lab.ImprovedSanitation,
    moves.ZONE_BAN: lab.InfectionZoneBan,
    moves.BREAKTHROUGH: lab.SequencingBreakthrough,
    moves.CHARACTERIZE: lab.Characterize,
    moves.PROCESS: lab.Process,
    moves.TEST: lab.TestCure,
    moves.SEQUENCE: lab.Sequence,
    moves.PLACE: lab.PlaceSequence,
    moves.SKIP: lab.Skip,
    moves.REASSIGN: lab.Reassign,
    moves.EXCHANGE: lab.Exchange,
    moves.CDC_DRAW: brink.DrawCard,
    moves.REST: cmd.EndActions,
}
KINDS: dict[str, int] = {command.type: kind for kind, command in _COMMANDS.items()}


def command_for(move: int, view: View) -> cmd.Command:
    """The move as the viewing seat would send it."""
    kind = moves.kind_of(move)
    if kind == moves.PASS:
        return passing(view)
    if kind == moves.ARRANGE:
        cards = _unpacked(move, moves.CITY_BITS)
        return cmd.Arrange(tuple(INFECTION_NAMES[card] for card in cards))
    fields = _fields(move, view) or _lab_fields(move)
    if moves.card_of(kind):
        fields["holder"] = _other_holder(_COMMANDS[kind].type, view)
    command: cmd.Command = _COMMANDS[kind](**fields)
    return command


def passing(view: View) -> cmd.Command:
    if view.step in ("actions", "cdc"):
        return cmd.EndActions()
    # Whatever is worth playing against this turn's infections is played before the first.
    return cmd.Pass("turn_end" if view.step == "before_infection" else None)


def _fields(move: int, view: View) -> dict[str, Any]:
    kind, seat, number, detail = moves.unpack(move)
    seat = seat_at(seat, view) if kind in moves.WITH_A_SEAT else seat
    city, active = CARD_NAMES[number], view.active
    match kind:
        case moves.DRIVE if detail:
            return {"to": city, "color": COLOR_NAMES[detail - 1]}
        case moves.DRIVE | moves.SHUTTLE | moves.DIRECT | moves.CHARTER:
            return {"to": city, "pawn": None if seat == active else seat}
        case moves.FLY:
            return {"to": city, "passenger": None if seat == active else seat}
        case moves.DISPATCH | moves.AIRLIFT | moves.ESCORT:
            return {"to": city, "pawn": seat}
        case moves.OPERATIONS_FLIGHT:
            return {"to": city, "card": CARD_NAMES[detail]}
        case moves.BUILD | moves.GRANT:
            replaced = {"replace": None if detail == moves.NO_CITY else CARD_NAMES[detail]}
            return replaced | {"city": city} if kind == moves.GRANT else replaced
        case moves.TREAT:
            return {
                "color": COLOR_NAMES[detail],
                "city": CARD_NAMES[number - 1] if number else None,
                "dish": DISH_NAMES[seat - 1] if seat else None,
            }
        case moves.REEXAMINED if view.cdc and seat == CDC:
            return {"card": CARD_NAMES[detail], "cdc": True}
        case moves.TAKE_SAMPLE | moves.RETURN_SAMPLE:
            return {"color": COLOR_NAMES[detail]}
        case moves.GIVE | moves.TAKE | moves.SEND | moves.ACQUIRE | moves.REEXAMINED:
            return {"card": CARD_NAMES[detail], "seat": seat}
        case moves.STORE | moves.DISCARD:
            return {"card": CARD_NAMES[detail]}
        case moves.CURE:
            samples = True if seat else None
            return {"color": COLOR_NAMES[number], "cards": names_in(detail), "samples": samples}
        case moves.RESILIENT:
            return {"city": city}
        case moves.ASSIGNMENT:
            return {"seat": seat, "role": ROLE_NAMES[detail]}
        case moves.VACCINE:
            return {"cities": [CARD_NAMES[each] for each in _unpacked(move, moves.CITY_BITS)]}
        case moves.REMOTE:
            codes = (
                divmod(code, 1 << moves.CITY_BITS) for code in _unpacked(move, moves.CUBE_BITS)
            )
            return {
                "cubes": [brink.Cube(CARD_NAMES[at], COLOR_NAMES[color]) for color, at in codes]
            }
        case moves.ORDERS:
            return {"pawn": seat}
        case moves.MUTATE:
            return {"card": MUTATION_NAMES[detail]}
    return {}


def _lab_fields(move: int) -> dict[str, Any]:
    kind, line, number, detail = moves.unpack(move)
    match kind:
        case moves.REMOVE_CUBE:
            return {"card": CARD_NAMES[detail], "city": CARD_NAMES[number]}
        case moves.CHARACTERIZE:
            return {"line": line, "color": COLOR_NAMES[number], "card": CARD_NAMES[detail]}
        case moves.PROCESS:
            into, color = divmod(detail, DISEASES)
            return {
                "dish": DISH_NAMES[number],
                "into": DISH_NAMES[into],
                "color": COLOR_NAMES[color] if into == CENTRIFUGE else None,
                "line": line if into == ONTO_A_LINE else None,
            }
        case moves.TEST:
            city = None if number == moves.NO_CITY else CARD_NAMES[number]
            return {"line": line, "card": CARD_NAMES[detail], "city": city}
        case moves.PLACE:
            return {"line": None if line == LINES else line}
        case moves.REASSIGN:
            return {"role": ROLE_NAMES[detail]}
        case moves.EXCHANGE:
            return {"give": CARD_NAMES[number], "take": CARD_NAMES[detail]}
    return {}


def _unpacked(move: int, bits: int) -> list[int]:
    _, _, length, detail = moves.unpack(move)
    return [detail >> place * bits & (1 << bits) - 1 for place in range(length)]


def _other_holder(card: str, view: View) -> int | None:
    for holder, seat in enumerate(view.seats):
        if holder != view.you and card in (*(seat.hand or seat.known), seat.stored):
            return holder
    return None
