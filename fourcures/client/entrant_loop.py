"""Answering an entrant's decisions with a bot, taking on no more than it can answer in time."""

import logging
from collections.abc import Callable
from threading import Event
from time import monotonic

from fourcures_bots.bot import Bot
from fourcures_bots.errors import LONGEST_REASON, BotFault
from fourcures_bots.running.decision import ask
from fourcures_bots.traits import Traits

from .entrant import Decision, Exchange, Json, answer_to_json

_MOST_GAMES = 64
_WAIT_SECONDS, _STOPPABLE_WAIT_SECONDS = 20, 1
_SHARE_OF_TIME = 0.25
"""How much of a decision's time a round may take. The rest is for the network and surprises."""
_FORGETTING = 0.98
"""A slow move that comes every turn is remembered, and a program's start is not."""

log = logging.getLogger("fourcures.client")


def answer_decisions(exchange: Callable[..., Exchange], bot: Bot, stop: Event | None) -> None:
    """It keeps nothing that matters: what it has not answered is offered again."""
    answers: list[Json] = []
    pace, faults, shows_hand = _Pace(), _Faults(), Traits.of(bot).shows_hand
    while not (stop and stop.is_set()):
        wait = _STOPPABLE_WAIT_SECONDS if stop else _WAIT_SECONDS
        wishes = {"limit": pace.limit, "shows_hand": shows_hand}
        decisions = exchange(answers, wait, **wishes).decisions
        answers, began = [], monotonic()
        for decision in decisions:
            asked = monotonic()
            answers.append(_answer(bot, decision, faults))
            pace.note(monotonic() - asked)
            if monotonic() - began > decision.seconds_left:
                faults.tell("The bot answered too late.")
            if monotonic() - began > _SHARE_OF_TIME * decisions[0].seconds_left:
                break
        if decisions:
            pace.adjust(max(decision.seconds_left for decision in decisions))


class _Pace:
    """Every decision that is asked for starts a clock, so it starts with one and grows."""

    def __init__(self) -> None:
        self.limit, self._slowest = 1, 1e-6

    def note(self, seconds: float) -> None:
        self._slowest = max(seconds, _FORGETTING * self._slowest)

    def adjust(self, seconds_allowed: float) -> None:
        fitting = int(_SHARE_OF_TIME * seconds_allowed / self._slowest)
        self.limit = max(1, min(fitting, 2 * self.limit, _MOST_GAMES))


class _Faults:
    """Logs a fault once, and then ever more rarely: one bug may cost every game."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def tell(self, sentence: str, details: str = "") -> None:
        count = self._counts[sentence] = self._counts.get(sentence, 0) + 1
        if count == 1:
            log.warning("%s", f"{sentence}\n{details}".rstrip())
        elif str(count).rstrip("0") == "1":
            log.warning("%s That makes %d times.", sentence, count)


def _answer(bot: Bot, decision: Decision, faults: _Faults) -> Json:
    if decision.planned:
        return answer_to_json(decision.id, decision.planned)
    try:
        answer = ask(bot, decision.view.game_part(), decision.rng_seed)
    except BotFault as fault:
        faults.tell(f"The bot {fault}.", fault.details)
        reason = "".join(letter if letter.isprintable() else " " for letter in fault.reason)
        return {"id": decision.id, "commands": [], "fault": reason[:LONGEST_REASON]}
    return answer_to_json(decision.id, answer.commands)
