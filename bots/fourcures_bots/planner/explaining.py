"""A plan's reason, as one English sentence."""

from collections.abc import Sequence

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import BOARD, COLOR_OF
from fourcures_engine.core.view import View
from fourcures_engine.messages.narration import display_name as name

_JOURNEYS = (cmd.Travel, cmd.Dispatch, cmd.OperationsFlight, cmd.Airlift)
_VERBS = {"drive": "drive", "shuttle_flight": "take the shuttle", "dispatch": "go"}


def reason_for(plan: Sequence[cmd.Command], view: View) -> str:
    """The plan's first step, and then what it leads to or why it is worth taking."""
    pawns = [seat.city for seat in view.seats]
    steps = [_step(command, pawns, view) for command in plan]
    work = [
        step
        for command, step in zip(plan[1:], steps[1:], strict=True)
        if not isinstance(command, (*_JOURNEYS, cmd.EndActions, cmd.Pass))
    ]
    work = [step for step in dict.fromkeys(work) if step != steps[0]]
    if isinstance(plan[0], _JOURNEYS):
        mover = _mover(plan[0], view)
        ending = f", so as to {_listed(work)}" if work else _place_reason(mover, pawns[mover], view)
    else:
        ending = _own_reason(plan[0], view) + (f", then {_listed(work)}" if work else "")
    if isinstance(plan[0], _JOURNEYS) and pawns[mover] == plan[0].to:
        ending = ending.replace(f" in {name(plan[0].to)}", " there")
    return f"{steps[0][0].upper()}{steps[0][1:]}{ending}."


def _listed(steps: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(steps[:-1]), steps[-1]]))


def _mover(command: cmd.Command, view: View) -> int:
    pawn = getattr(command, "pawn", None)
    return view.active if pawn is None else int(pawn)


def _role(seat: int, view: View) -> str:
    return f"the {name(view.seats[seat].role)}"


def _step(command: cmd.Command, pawns: list[str], view: View) -> str:
    """A command in the imperative; `pawns` is kept up with the journeys."""
    if not isinstance(command, _JOURNEYS):
        return _deed(command, name(pawns[view.active]), view)
    mover = _mover(command, view)
    pawns[mover] = command.to
    who = "yourself" if mover == view.you else _role(mover, view)
    if isinstance(command, cmd.Airlift):
        return f"airlift {who} to {name(command.to)}"
    verb = _VERBS.get(command.type, "fly") if mover == view.you else f"move {who}"
    return f"{verb} to {name(command.to)}"


def _deed(command: cmd.Command, here: str, view: View) -> str:
    match command:
        case cmd.Treat(color):
            return f"treat {color} in {here}"
        case cmd.Cure(color):
            return f"cure {color}"
        case cmd.BuildStation():
            return f"build a station in {here}"
        case cmd.GovernmentGrant(city):
            return f"put a station in {name(city)} with {name(command.type)}"
        case cmd.GiveCard(card, seat):
            return f"give {name(card)} to {_role(seat, view)}"
        case cmd.TakeCard(card, seat):
            return f"take {name(card)} from {_role(seat, view)}"
        case cmd.StoreEvent(card):
            return f"store {name(card)}"
        case cmd.Discard(card):
            return f"discard {name(card)}"
        case cmd.ResilientPopulation(city):
            return f"take {name(city)} out of the infection deck"
        case cmd.Forecast() | cmd.OneQuietNight():
            return f"play {name(command.type)}"
        case cmd.Arrange(order) if order:
            return f"put {name(order[0])} on top and {name(order[-1])} last"
    return command.type.replace("_", " ")


def _own_reason(command: cmd.Command, view: View) -> str:
    match command:
        case cmd.Treat(color):
            cubes = view.cubes[view.seats[view.active].city][color]
            return ", where one more cube would cause an outbreak" if cubes == 3 else ""
        case cmd.Cure() if sum(state == "active" for state in view.diseases.values()) == 1:
            return " and win the game"
        case cmd.HandOver(card):
            return f", towards the {COLOR_OF[card]} cure" if _is_wanted(card, view) else ""
        case cmd.Discard():
            return ", the card that the team will miss least"
        case cmd.ResilientPopulation():
            return ", so that it is never drawn again"
        case cmd.Forecast() | cmd.OneQuietNight():
            return ", which is worth more now than kept for later"
        case cmd.Arrange():
            return ", to delay the cards that do most harm"
        case cmd.EndActions():
            return ": nothing within reach is better than staying here"
        case cmd.Pass():
            return ": your event cards are worth more later"
        case cmd.Accept():
            return ": a teammate who asks has a plan that needs it"
    return ""


def _is_wanted(card: str, view: View) -> bool:
    return view.diseases[COLOR_OF[card]] == "active"


def _place_reason(mover: int, city: str, view: View) -> str:
    """Why a pawn should end the turn in this city, as far as the board shows it."""
    if _is_wanted(city, view) and any(city in (seat.hand or ()) for seat in view.seats):
        return f", to be ready for a hand-over in {name(city)}"
    worst = max((city, *BOARD.cities[city].links), key=lambda near: _most_cubes(near, view))
    if _most_cubes(worst, view) >= 2:
        guards = view.seats[mover].role == "quarantine_specialist"
        return f", to {'protect' if guards else 'be ready to treat'} {name(worst)}"
    if city in view.stations:
        return f", to end the turn at the station in {name(city)}"
    return f", since {name(city)} is the best place to be for the turns to come"


def _most_cubes(city: str, view: View) -> int:
    return max(view.cubes.get(city, {}).values(), default=0)
