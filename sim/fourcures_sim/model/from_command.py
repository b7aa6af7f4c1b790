"""From the engine's commands to the compiled model's moves."""

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.view import View

from ..tables import CARD_NUMBERS, COLOR_NAMES, mask_of
from .moves import CITY_BITS, NO_CITY, PASS, pack
from .to_command import KINDS


def move_for(command: cmd.Command, view: View) -> int:
    """The move of a legal command that the viewing seat sends. Answers and talk have none."""
    if isinstance(command, cmd.EndActions | cmd.Pass):
        return PASS
    return pack(KINDS[command.type], *_parts(command, view))


def _parts(command: cmd.Command, view: View) -> tuple[int, int, int]:
    """The move's seat, city and detail."""
    number, here = CARD_NUMBERS, view.seats[view.active].city
    match command:
        case cmd.Travel(to, moved):
            pawn = view.active if moved is None else moved
            fares = {"direct_flight": number[to], "charter_flight": number[view.seats[pawn].city]}
            return pawn, number[to], fares.get(command.type, 0)
        case cmd.Dispatch(pawn, to) | cmd.Airlift(pawn, to):
            return pawn, number[to], 0
        case cmd.OperationsFlight(to, card):
            return view.active, number[to], number[card]
        case cmd.BuildStation(replaced):
            return 0, number[here], number[replaced] if replaced else NO_CITY
        case cmd.GovernmentGrant(city, replaced):
            return 0, number[city], number[replaced] if replaced else NO_CITY
        case cmd.Treat(color):
            return 0, 0, COLOR_NAMES.index(color)
        case cmd.HandOver(card, seat):
            return seat, 0, number[card]
        case cmd.Cure(_, cards):
            return 0, 0, mask_of(cards)
        case cmd.StoreEvent(card):
            return 0, 0, number[card]
        case cmd.Discard(card):
            return view.waiting_for[0], 0, number[card]
        case cmd.ResilientPopulation(city):
            return 0, number[city], 0
        case cmd.Arrange(order):
            return 0, len(order), sum(number[c] << n * CITY_BITS for n, c in enumerate(order))
    return 0, 0, 0
