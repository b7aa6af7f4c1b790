"""Going through a game's moves, and adding up each turn."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.refusals import Malformed
from fourcures_engine.core.reveals import REVEAL
from fourcures_engine.messages import catalog
from fourcures_engine.messages.wording import display_name
from fourcures_engine.play.record import BY_PREFERENCE, Record
from fourcures_engine.play.secrets import could_show_secret
from fourcures_engine.play.viewing import view
from fourcures_engine.rules.state import State

from ..talk.explaining import reason_for, steps_of
from .findings import Mistake, Review, Turn
from .judging import chance_in, judge, judge_plan

_NO_DECISIONS = (cmd.Say, cmd.ShowHand, cmd.Withdraw, cmd.Reveal)
_ANSWERS = ("pass", "accept")
_LEAST_COST = 0.01
_MOST_MISTAKES = 10
_DIGITS = 4


def go_through(
    record: Record,
    states: Sequence[State],
    progress: Callable[[int, int], None],
) -> Review:
    """`states` are those before each move and after the last."""
    faults, costs = [], defaultdict[int, float](float)
    for indexes in _plans(record, states):
        progress(indexes[0], len(record.moves))
        seat, turn = record.moves[indexes[0]].seat, states[indexes[0]].turn
        played = [record.moves[index].command for index in indexes]
        views = [view(states[index], seat) for index in indexes]
        made = _made_in(turn, seat, record, states)
        if _is_own_action(states[indexes[0]], seat):
            place, verdict = judge_plan(views, played, made)
        else:
            place, verdict = 0, judge(views[0], played[0])
        costs[turn] += (cost := round(verdict.cost, _DIGITS))
        better = [
            command for command in verdict.better if command not in made or command.type in _ANSWERS
        ]
        if cost >= _LEAST_COST and better:
            seen, plans = views[place], (tuple(played[place:]), verdict.better)
            words = steps_of(plans[0], seen), reason_for(verdict.better, seen)
            where = indexes[place], turn, seat
            faults.append(Mistake(*where, played[place], better[0], cost, *words, *plans))
    start, turns = _turns(record, states, costs)
    progress(len(record.moves), len(record.moves))
    worst = sorted(faults, key=lambda fault: -fault.cost)[:_MOST_MISTAKES]
    return Review(start, turns, tuple(worst), _players(record, states[-1]), _ending(states[-1]))


def _plans(record: Record, states: Sequence[State]) -> Iterator[list[int]]:
    """The moves to judge together: a seat's actions until it learns something, or else one."""
    plan: list[int] = []
    for index in _decisions(record, states):
        state, move = states[index], record.moves[index]
        is_action = _is_own_action(state, move.seat)
        if plan and not (is_action and state.turn == states[plan[0]].turn):
            yield plan
            plan = []
        plan.append(index)
        if not is_action or could_show_secret(state, move.seat, move.command):
            yield plan
            plan = []
    if plan:
        yield plan


def _is_own_action(state: State, seat: int) -> bool:
    return state.phase == "actions" and state.active == seat


def _made_in(turn: int, seat: int, record: Record, states: Sequence[State]) -> set[cmd.Command]:
    moves = zip(record.moves, states, strict=False)
    return {move.command for move, state in moves if (move.seat, state.turn) == (seat, turn)}


def _decisions(record: Record, states: Sequence[State]) -> Iterator[int]:
    """The players' moves that changed the game, and each turn's first refusal; no preference's."""
    request, refused_in = None, None
    for index, move in enumerate(record.moves):
        before, after = states[index], states[index + 1]
        if before.phase == REVEAL or move.seat not in before.players:
            continue
        if before.proposal is None and after.proposal is not None:
            request = index
        elif isinstance(move.command, cmd.Accept):
            if after.proposal is None and request is not None:
                yield request
        elif isinstance(move.command, cmd.Decline):
            if refused_in != before.turn:
                yield index
            refused_in = before.turn
        elif (
            not isinstance(move.command, _NO_DECISIONS)
            and record.stand_ins.get(index) != BY_PREFERENCE
        ):
            yield index


def _turns(
    record: Record, states: Sequence[State], costs: Mapping[int, float]
) -> tuple[float, tuple[Turn, ...]]:
    """The chance at the start, and the turns. A turn ends with the next player's estimate."""
    openings: dict[int, int] = {}
    for index, move in enumerate(record.moves):
        if not isinstance(move.command, _NO_DECISIONS) and _is_players(states[index]):
            openings.setdefault(states[index].turn, index)
    last = next((state for state in reversed(states) if _is_players(state)), None)
    if last is None:
        raise Malformed([("moves", "the game was abandoned before it began")])
    judged = [*(states[index] for index in openings.values()), last]
    chances = [round(_chance(state), _DIGITS) for state in judged]
    turns = []
    for (turn, index), (before, after) in zip(openings.items(), pairwise(chances), strict=True):
        # Each cost is an estimate of its own, and a turn cannot lose more than there was.
        decisions = round(0.0 - min(before, costs[turn]), _DIGITS)
        luck = round(after - before - decisions, _DIGITS)
        turns.append(Turn(turn, states[index].active, index, after, decisions, luck))
    return chances[0], tuple(turns)


def _is_players(state: State) -> bool:
    """Whether the players decide, or the game is over."""
    return state.phase != REVEAL and set(state.waiting_for) <= set(state.players)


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
