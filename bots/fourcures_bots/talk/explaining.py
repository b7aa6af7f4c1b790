"""A plan's reason: for the seat itself, and for the whole table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fourcures_engine.content.in_the_lab import commands as lab
from fourcures_engine.content.on_the_brink import commands as brink
from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import BOARD, COLOR_OF, COLORS
from fourcures_engine.core.pieces import EVENT_CARD
from fourcures_engine.core.view import View
from fourcures_engine.messages.reasons import Reason

JOURNEYS = (cmd.Travel, cmd.Dispatch, cmd.OperationsFlight, cmd.Airlift, lab.Fly, lab.MoveTeammate)
HAND_OVERS = (cmd.HandOver, brink.AcquireCard, lab.SendCard)
_VERBS = {"drive": "drive", "shuttle_flight": "shuttle", "dispatch": "go"}
_ORDINARY_WAYS = {f"planner.{verb}" for verb in (*_VERBS.values(), "fly")}
_NO_ENDING = ()


def said(key: str, **params: Any) -> Reason:
    return Reason(f"planner.{key}", params)


def reason_for(plan: Sequence[cmd.Command], view: View) -> Reason:
    """The plan's first step, and then what it leads to or why it is worth taking."""
    step, ending = _step_and_ending(plan, view)
    return said("sentence", step=step, ending=ending)


def plan_aloud(plan: Sequence[cmd.Command], view: View) -> Reason:
    return said("my_plan", step=steps_of(fit_to_tell(plan, view), view), ending=_NO_ENDING)


def fit_to_tell(plan: Sequence[cmd.Command], view: View) -> Sequence[cmd.Command]:
    """All that the plan does; but only its next move, if more could tell of a hidden card."""
    return plan[:1] if _may_rest_on_secrets(view) else plan


def steps_of(plan: Sequence[cmd.Command], view: View) -> Reason:
    """A plan as one phrase, in which a way of several steps is one."""
    pawns, there = [seat.city for seat in view.seats], None
    steps: list[Reason] = []
    for command in plan:
        step = _step(command, pawns, view, there)
        if isinstance(command, JOURNEYS) and _mover(command, view) == view.you:
            if there and steps[-1].key in _ORDINARY_WAYS and step.key in _ORDINARY_WAYS:
                step = said("go", city=command.to)
                steps.pop()
            there = command.to
        elif isinstance(command, JOURNEYS):
            there = None
        if steps[-1:] != [step] and not (steps and isinstance(command, cmd.EndActions | cmd.Pass)):
            steps.append(step)
    return _listed(steps)


def request_aloud(plan: Sequence[cmd.Command], view: View) -> Reason:
    """As `reason_for`, from nothing but what everybody sees and the move that they are about to."""
    seats = tuple(seat if seat.hand_open else replace(seat, hand=None) for seat in view.seats)
    if _may_rest_on_secrets(view):
        step, ending = steps_of(plan[:1], view), _own_reason(plan[0], view)
    else:
        step, ending = _step_and_ending(plan, replace(view, seats=seats))
    return said("my_request", step=step, ending=ending or said("for_my_plan"))


def _may_rest_on_secrets(view: View) -> bool:
    """Besides its own hand, a seat sees the cards that it could take from one in its city."""
    assert view.you is not None
    here = view.seats[view.you].city
    return any(not seat.hand_open and seat.city == here for seat in view.seats)


def needs_consent(command: cmd.Command, view: View) -> bool:
    others = (getattr(command, name, None) for name in ("pawn", "seat", "holder", "passenger"))
    return any(seat not in (None, view.you) for seat in others)


def _step_and_ending(plan: Sequence[cmd.Command], view: View) -> tuple[Reason, Any]:
    first, pawns = plan[0], [seat.city for seat in view.seats]
    there = first.to if isinstance(first, JOURNEYS) else None
    step = _step(first, pawns, view)
    later = [(command, _step(command, pawns, view, there)) for command in plan[1:]]
    idle = (*JOURNEYS, cmd.EndActions, cmd.Pass)
    work = [deed for command, deed in later if not isinstance(command, idle) and deed != step]
    work = list(dict.fromkeys(work))
    if isinstance(first, JOURNEYS):
        mover = _mover(first, view)
        hands_over = any(isinstance(c, HAND_OVERS) and c.seat == mover for c in plan)
        if work and (mover == view.active or hands_over):
            return step, said("so_as_to", work=_listed(work))
        if view.phase == "cdc":  # The next turn's work is planned, but is not in `plan`.
            cause = said("best_place", city=pawns[mover])
        else:
            cause = _place_reason(mover, pawns[mover], view)
    else:
        cause = _own_reason(first, view)
    return step, said("then", cause=cause, work=_listed(work)) if work else cause


def _listed(steps: list[Reason]) -> Reason:
    return said("and", steps=tuple(steps[:-1]), last=steps[-1]) if steps[1:] else steps[0]


def _mover(command: cmd.Command, view: View) -> int:
    pawn = getattr(command, "pawn", None)
    return view.active if pawn is None else int(pawn)


def _step(command: cmd.Command, pawns: list[str], view: View, there: str | None = None) -> Reason:
    """`pawns` is kept up with the journeys. The city `there` has just been named."""
    if not isinstance(command, JOURNEYS):
        return _deed(command, pawns[view.active], there, view)
    mover, is_airlift = _mover(command, view), isinstance(command, cmd.Airlift)
    pawns[mover] = command.to
    if mover != view.you:
        role = view.seats[mover].role
        return said("airlift" if is_airlift else "move", role=role, city=command.to)
    return said("airlift_self" if is_airlift else _VERBS.get(command.type, "fly"), city=command.to)


def _deed(command: cmd.Command, here: str, there: str | None, view: View) -> Reason:
    match command:
        case cmd.Treat(color, city, str(dish)):
            return said("treat_into", color=color, city=city or here, dish=dish)
        case cmd.Treat(color, str(city)):
            return said("treat", color=color, city=city)
        case cmd.Treat(color) if here == there:
            return said("treat_there", color=color)
        case cmd.Treat(color):
            return said("treat", color=color, city=here)
        case cmd.Cure(color):
            return said("cure", color=color)
        case cmd.BuildStation():
            return said("build_there") if here == there else said("build", city=here)
        case cmd.GovernmentGrant(city):
            return said("grant", city=city, card=command.type)
        case cmd.HandOver(card, seat):
            return said(command.type.removesuffix("_card"), card=card, role=view.seats[seat].role)
        case lab.SendCard(card, seat):
            return said("give", card=card, role=view.seats[seat].role)
        case cmd.StoreEvent(card):
            return said("store", card=card)
        case cmd.Discard(card):
            return said("discard", card=card)
        case cmd.ResilientPopulation(city):
            return said("remove", city=city)
        case cmd.Arrange(order):
            return said("arrange", first=order[0], last=order[-1]) if order else said("pass")
        case cmd.EndActions() | cmd.Pass() | cmd.Accept() | cmd.Decline():
            return said(command.type)
    other = (
        said("play", card=command.type)
        if command.type in EVENT_CARD
        else said("do", action=command.type)
    )
    return _brink_deed(command, here, view) or _lab_deed(command, view) or other


def _brink_deed(command: cmd.Command, here: str, view: View) -> Reason | None:
    match command:
        case brink.AcquireCard(card, seat):
            return said("take", card=card, role=view.seats[seat].role)
        case brink.RetrieveCard():
            return said("retrieve", card=here)
        case brink.TakeSample(color) | brink.ReturnSample(color):
            return said(command.type, color=color)
        case brink.NewAssignment(seat, role):
            return said("reassign", role=view.seats[seat].role, new_role=role)
        case brink.ReexaminedResearch(card, int(seat)):
            return said("reexamine", card=card, role=view.seats[seat].role)
        case brink.SpecialOrders(pawn):
            return said("order", card=command.type, role=view.seats[pawn].role)
        case brink.RemoteTreatment(cubes):
            return said("clear", card=command.type, cities=tuple({c.city: 0 for c in cubes}))
        case brink.RapidVaccineDeployment(cities):
            return said("clear", card=command.type, cities=tuple(dict.fromkeys(cities)))
        case brink.ResolveMutation(card):
            return said("resolve", card=card)
        case brink.Capture():
            return said("capture")
    return None


def _lab_deed(command: cmd.Command, view: View) -> Reason | None:
    match command:
        case lab.RemoveCube(card, city):
            return said("remove_cube", card=card, city=city, color=COLOR_OF[card])
        case lab.Characterize(_, color, card):
            return said("characterize", color=color, card=card)
        case lab.Process(dish, "sequence"):
            return said("fill", dish=dish)
        case lab.Process(dish, into):
            return said("process", dish=dish, into=into)
        case lab.TestCure(_, card):
            return said("test_cure", card=card)
        case lab.PlaceSequence(line) if view.lab and view.lab.shown:
            return said("discard" if line is None else "place_sequence", card=view.lab.shown)
        case lab.Sequence() | lab.Skip():
            return said(command.type)
        case lab.Reassign(role):
            return said("reassign", role=view.seats[0].role, new_role=role)
        case lab.Exchange(give, take):
            return said("exchange", given=give, taken=take)
        case brink.DrawCard():
            return said("cdc_draw")
        case brink.ReexaminedResearch(card):
            return said("cdc_reexamine", card=card)
    return None


def _own_reason(command: cmd.Command, view: View) -> Any:
    match command:
        case cmd.Treat(color, None) if view.cubes[view.seats[view.active].city][color] == 3:
            return said("outbreak")
        case cmd.Cure(color) if _unbeaten(view) <= {color}:
            return said("win")
        case (
            cmd.HandOver(card)
            | brink.AcquireCard(card)
            | lab.SendCard(card)
            | brink.ReexaminedResearch(card)
        ) if _is_wanted(card, view):
            return said("towards_cure", color=COLOR_OF[card])
        case brink.TakeSample(color) if view.diseases[color] == "active":
            return said("towards_cure", color=color)
        case lab.Process(_, _, _, int(line)) | lab.TestCure(line) if view.lab:
            return said("towards_cure", color=getattr(view.lab.lines[line], "color", None))
    return said(_CAUSES[command.type]) if command.type in _CAUSES else _NO_ENDING


_CAUSES = {
    "discard": "missed_least",
    "resilient_population": "never_again",
    "forecast": "worth_more_now",
    "one_quiet_night": "worth_more_now",
    "commercial_travel_ban": "worth_more_now",
    "remote_treatment": "worth_more_now",
    "infection_zone_ban": "worth_more_now",
    "return_sample": "short_supply",
    "arrange": "delay_harm",
    "end_actions": "stay",
    "pass": "worth_more_later",
    "accept": "trust",
    "decline": "costly",
}


def _unbeaten(view: View) -> set[str]:
    """Purple needs no cure while the board has none of it."""
    present = {*COLORS, *(color for here in view.cubes.values() for color in here)}
    return {color for color in present if view.diseases[color] == "active"}


def _is_wanted(card: str, view: View) -> bool:
    return view.diseases[COLOR_OF[card]] == "active"


def _place_reason(mover: int, city: str, view: View) -> Reason:
    """Why a pawn should end the turn in this city, as far as the board shows it."""
    for signal in view.signals:
        if (signal.kind, signal.teammate, signal.city) == ("meet", mover, city):
            return said("as_asked", city=city, role=view.seats[signal.seat].role)
    if _is_wanted(city, view) and any(city in (seat.hand or seat.known) for seat in view.seats):
        return said("for_hand_over", city=city)
    worst = max((city, *BOARD.cities[city].links), key=lambda near: _most_cubes(near, view))
    if _most_cubes(worst, view) >= 2:
        guards = view.seats[mover].role == "quarantine_specialist"
        return said("to_protect" if guards else "to_treat", city=worst)
    return said("at_station" if city in view.stations else "best_place", city=city)


def _most_cubes(city: str, view: View) -> int:
    return max(view.cubes.get(city, {}).values(), default=0)
