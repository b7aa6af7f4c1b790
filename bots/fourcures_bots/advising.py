"""Advice from the strongest bot."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any, Protocol, runtime_checkable

from fourcures_engine.core.commands import Command
from fourcures_engine.core.view import View
from fourcures_engine.messages.reasons import Reason
from fourcures_engine.play.decide import judge
from fourcures_engine.play.sampling import sample
from fourcures_engine.wire.commands import command_to_json
from fourcures_engine.wire.typed import parse

from .bot import Advice, Bot, Rating, without_says
from .running.catalog import RECOMMENDED, load_named

MOST_ALTERNATIVES = 10
_loaded = cache(load_named)


@runtime_checkable
class Estimating(Protocol):
    """A bot that can put a chance on any plan."""

    def other_plans(self, view: View, advice: Advice, count: int) -> Sequence[Advice]: ...

    def rate_turn(self, start: View, view: View, last: Command) -> Rating: ...


def advise(
    view: View,
    alternatives: int = 0,
    *,
    rate: Command | Mapping[str, Any] | str | None = None,
    since: View | None = None,
) -> Advice:
    """A `command` for the view's seat, its `reason`, and `win_chance` if the bot has an estimate.

    With `rate`, a command that the seat means to send, the `rating` compares its turn with the best
    one from the earlier view `since`. Raises `ValueError` unless the seat has a decision.
    """
    if view.you is None or view.you not in view.waiting_for:
        whom = "a spectator" if view.you is None else f"seat {view.you}"
        raise ValueError(f"the game is not waiting for {whom}, so there is nothing to advise")
    if view.reveal:
        raise ValueError("the game waits for a card to be named, so there is nothing to advise")
    if type(alternatives) is not int or not 0 <= alternatives <= MOST_ALTERNATIVES:
        raise ValueError(f"alternatives: expected a whole number from 0 to {MOST_ALTERNATIVES}")
    since = since or view
    if (since.you, since.turn) != (view.you, view.turn) or since.reveal:
        raise ValueError("since: expected the same seat's view of a decision in the same turn")
    last = judge(sample(view, Random(0)), view.you, parse(rate, view.legal)) if rate else None
    bot = _loaded(RECOMMENDED[0])
    view = without_says(view)
    return studied(bot, view, bot.explain(view, Random(0)), alternatives, last, since)


def studied(
    bot: Bot, view: View, advice: Advice, alternatives: int, last: Command | None, since: View
) -> Advice:
    """The bot's advice with what else was asked, as far as the bot can tell."""
    ranked = [replace(advice, plan=advice.plan or (advice.command,))][:alternatives]
    if isinstance(bot, Estimating):
        if alternatives > 1:
            ranked += bot.other_plans(view, advice, alternatives - 1)
        if last and view.phase == since.phase == "actions" and last in view.legal:
            advice = replace(advice, rating=bot.rate_turn(since, view, last))
    return replace(advice, alternatives=tuple(ranked))


def advice_to_json(advice: Advice) -> dict[str, Any]:
    data: dict[str, Any] = {
        "command": command_to_json(advice.command),
        "reason": advice.reason,
        **_message(advice.why),
        "win_chance": advice.win_chance,
        "plan": [*map(command_to_json, advice.plan)],
    }
    if advice.alternatives:
        data["alternatives"] = [*map(advice_to_json, advice.alternatives)]
    if rating := advice.rating:
        data["rating"] = {
            "win_chance": rating.win_chance,
            "best_win_chance": rating.best_win_chance,
            "better": [*map(command_to_json, rating.better)],
            "reason": rating.why and rating.why.text(),
            **_message(rating.why),
        }
    return data


def _message(why: Reason | None) -> dict[str, Any]:
    return {"message": why.to_json()} if why else {}
