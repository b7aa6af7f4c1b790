"""Going through a game's moves, and adding up each turn."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from fourcures_engine.core import commands as cmd
from fourcures_engine.messages import catalog
from fourcures_engine.messages.wording import display_name
from fourcures_engine.play.record import Record
from fourcures_engine.play.viewing import view
from fourcures_engine.rules.state import State

from ..planner.explaining import reason_for, step_of
from .findings import Mistake, Review, Turn
from .judging import chance_in, judge

_TALK = (cmd.Say, cmd.ShowHand, cmd.Withdraw)
_LEAST_COST = 0.01
_MOST_MISTAKES = 10
_DIGITS = 4


def go_through(
    record: Record,
    states: Sequence[State],
    progress: Callable[[int, int], None],
) -> Review:
    """`states` are those before each move and after the last."""
    faults = []
    for index in _decisions(record, states):
        progress(index, len(record.moves))
        seat, played = record.moves[index].seat, record.moves[index].command
        seen = view(states[index], seat)
        verdict = judge(seen, played)
        if cost := round(verdict.cost, _DIGITS):
            words = step_of(played, seen), reason_for(verdict.better, seen)
            where = index, seen.turn, seat
            faults.append(Mistake(*where, played, verdict.better[0], cost, *words))
    start, turns = _turns(record, states, faults)
    progress(len(record.moves), len(record.moves))
    worst = sorted((f for f in faults if f.cost >= _LEAST_COST), key=lambda fault: -fault.cost)
    last = states[-1]
    return Review(
        start, turns, tuple(worst[:_MOST_MISTAKES]), _players(record, last), _ending(last)
    )


def _decisions(record: Record, states: Sequence[State]) -> Iterator[int]:
    """The moves that changed the game, and each turn's first refusal."""
    request, refused_in = None, None
    for index, move in enumerate(record.moves):
        before, after = states[index], states[index + 1]
        if before.proposal is None and after.proposal is not None:
            request = index
        elif isinstance(move.command, cmd.Accept):
            if after.proposal is None and request is not None:
                yield request
        elif isinstance(move.command, cmd.Decline):
            if refused_in != before.turn:
                yield index
            refused_in = before.turn
        elif not isinstance(move.command, _TALK):
            yield index


def _turns(
    record: Record, states: Sequence[State], faults: Sequence[Mistake]
) -> tuple[float, tuple[Turn, ...]]:
    """The chance at the start, and the turns. A turn ends with the next player's estimate."""
    openings: dict[int, int] = {}
    for index, move in enumerate(record.moves):
        if not isinstance(move.command, _TALK):
            openings.setdefault(states[index].turn, index)
    chances = [round(_chance(states[index]), _DIGITS) for index in (*openings.values(), -1)]
    turns = []
    for (turn, index), (before, after) in zip(openings.items(), pairwise(chances), strict=True):
        lost = sum(fault.cost for fault in faults if fault.turn == turn)
        # Each cost is an estimate of its own, and a turn cannot lose more than there was.
        decisions = round(0.0 - min(before, lost), _DIGITS)
        luck = round(after - before - decisions, _DIGITS)
        turns.append(Turn(turn, states[index].active, index, after, decisions, luck))
    return chances[0], tuple(turns)


def _chance(state: State) -> float:
    if state.status != "playing":
        return float(state.status == "won")
    return chance_in(view(state, state.waiting_for[0]))


def _players(record: Record, state: State) -> tuple[str, ...]:
    names = [seat.name or seat.bot for seat in record.options.seats]
    roles = map(display_name, state.roles)
    return tuple(f"{role} ({n})" if n else role for role, n in zip(roles, names, strict=True))


def _ending(state: State) -> str:
    if state.status == "playing":
        return "The game was abandoned."
    return catalog()["events"][f"game_lost.{state.loss}" if state.loss else "game_won"]
