"""From the engine's commands to the compiled model's moves."""

from collections.abc import Sequence

from fourcures_engine.content.in_the_lab import commands as lab
from fourcures_engine.content.on_the_brink import commands as brink
from fourcures_engine.core import commands as cmd
from fourcures_engine.core.view import View

from ..tables import (
    CARD_NUMBERS,
    CDC,
    COLOR_NAMES,
    DISH_NAMES,
    INFECTION_NUMBERS,
    LINES,
    MUTATION_NAMES,
    ROLE_NAMES,
    mask_of,
)
from .moves import CITY_BITS, CUBE_BITS, NO_CITY, PASS, WITH_A_SEAT, cube_code, pack, route
from .seating import place_of
from .to_command import KINDS


def move_for(command: cmd.Command, view: View) -> int:
    """The move of a legal command that the viewing seat sends. Answers and talk have none."""
    if isinstance(command, cmd.EndActions | cmd.Pass) and view.phase != "cdc":
        return PASS
    kind, (seat, city, detail) = KINDS[command.type], _parts(command, view)
    return pack(kind, place_of(seat, view) if kind in WITH_A_SEAT else seat, city, detail)


def _parts(command: cmd.Command, view: View) -> tuple[int, int, int]:
    """The move's seat, city and detail."""
    number, here = CARD_NUMBERS, view.seats[view.active].city
    match command:
        case cmd.Drive(to, _, str(color)) if len(_colors_left(to, view)) > 1:
            return view.active, number[to], 1 + COLOR_NAMES.index(color)
        case cmd.Travel(to, moved):
            pawn = view.active if moved is None else moved
            fares = {"direct_flight": number[to], "charter_flight": number[view.seats[pawn].city]}
            return pawn, number[to], fares.get(command.type, 0)
        case cmd.Dispatch(pawn, to) | cmd.Airlift(pawn, to) | lab.MoveTeammate(pawn, to):
            return pawn, number[to], 0
        case cmd.OperationsFlight(to, card):
            return view.active, number[to], number[card]
        case cmd.BuildStation(replaced):
            return 0, number[here], number[replaced] if replaced else NO_CITY
        case cmd.GovernmentGrant(city, replaced):
            return 0, number[city], number[replaced] if replaced else NO_CITY
        case lab.Fly(to, passenger):
            return view.active if passenger is None else passenger, number[to], 0
        case cmd.Treat(color, city, dish):
            where = 1 + number[city] if city and city != here else 0
            return 1 + DISH_NAMES.index(dish) if dish else 0, where, COLOR_NAMES.index(color)
        case brink.TakeSample(color):
            return 0, 0, COLOR_NAMES.index(color)
        case brink.ReturnSample(color):
            roles = [seat.role for seat in view.seats]
            return roles.index("field_operative"), 0, COLOR_NAMES.index(color)
        case cmd.HandOver(card, seat) | brink.AcquireCard(card, seat) | lab.SendCard(card, seat):
            return seat, 0, number[card]
        case brink.ReexaminedResearch(card, taker):
            return CDC if taker is None else taker, 0, number[card]
        case brink.RetrieveCard():
            return 0, 0, number[here]
        case cmd.Cure(color, cards, samples):
            return bool(samples), COLOR_NAMES.index(color), mask_of(cards)
        case cmd.StoreEvent(card):
            return 0, 0, number[card]
        case cmd.Discard(card):
            return CDC if view.cdc_decides else view.waiting_for[0], 0, number[card]
        case cmd.ResilientPopulation(city):
            return 0, number[city], 0
        case cmd.Arrange(order):
            return _listed([INFECTION_NUMBERS[card] for card in order], CITY_BITS)
        case brink.RapidVaccineDeployment(cities):
            return _listed([number[city] for city in cities], CITY_BITS)
        case brink.RemoteTreatment(cubes):
            codes = [cube_code(number[c.city], COLOR_NAMES.index(c.color)) for c in cubes]
            return _listed(sorted(codes), CUBE_BITS)
        case brink.NewAssignment(seat, role):
            return seat, 0, ROLE_NAMES.index(role)
        case brink.SpecialOrders(pawn):
            return pawn, 0, 0
        case brink.ResolveMutation(card):
            return 0, 0, MUTATION_NAMES.index(card)
    return _lab_parts(command)


def _lab_parts(command: cmd.Command) -> tuple[int, int, int]:
    number = CARD_NUMBERS
    match command:
        case lab.RemoveCube(card, city):
            return 0, number[city], number[card]
        case lab.Characterize(line, color, card):
            return line, COLOR_NAMES.index(color), number[card]
        case lab.Process(dish, into, kept, onto):
            way = route(DISH_NAMES.index(into), COLOR_NAMES.index(kept) if kept else 0)
            return onto or 0, DISH_NAMES.index(dish), way
        case lab.TestCure(line, card, treated):
            return line, number[treated] if treated else NO_CITY, number[card]
        case lab.PlaceSequence(onto):
            return LINES if onto is None else onto, 0, 0
        case lab.Reassign(role):
            return 0, 0, ROLE_NAMES.index(role)
        case lab.Exchange(give, take):
            return 0, number[give], number[take]
    return 0, 0, 0


def _listed(values: Sequence[int], bits: int) -> tuple[int, int, int]:
    return 0, len(values), sum(value << place * bits for place, value in enumerate(values))


def _colors_left(city: str, view: View) -> list[str]:
    """Those among which Mobile Hospital chooses, once the arriving pawn has done its own."""
    is_medic = view.seats[view.active].role == "medic"
    return [c for c in view.cubes.get(city, ()) if not is_medic or view.diseases[c] == "active"]
