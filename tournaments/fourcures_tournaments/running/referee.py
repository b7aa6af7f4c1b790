"""The child process in which games are played. `runner` starts it.

It answers each order with `READY` once the bots are, and then with a `GAME` for each. In place of
any of these may come `BROKEN` and the reason, and before any, `READS` may tell of files that bots
have read.
"""

import gc
import logging
import os
import sys
import threading
from collections import deque
from collections.abc import Mapping
from contextlib import closing, suppress
from functools import partial
from time import monotonic, process_time

import orjson

from fourcures_bots.bot import Bot
from fourcures_bots.errors import BotFault, BotLoadError, encodable
from fourcures_bots.playing import seated
from fourcures_bots.running.child.as_main import take_line
from fourcures_bots.running.child.bot import ChildBot
from fourcures_bots.running.decision import ask
from fourcures_engine.core.view import View
from fourcures_table.answers import Answer
from fourcures_table.loop import play_on

from ..schedule.options import stored_plan
from ..schedule.plan import Plan
from .loaded_bots import LoadedBots
from .scoresheet import Clock, Played, Scoresheet
from .watchdog import Watchdog

READY, BROKEN, READS, GAME = b"+", b"-", b"r", b"g"
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""A game's events live until it ends, and are freed then without the collector."""
_WATCHDOG = Watchdog()


def play_game(plan: Plan, index: int, bots: Mapping[str, Bot], may_repeat: bool = True) -> Played:
    began, sheet = monotonic(), Scoresheet(plan, index)
    team = {seat: bots[bot] for seat, bot in enumerate(sheet.fixture.bots)}
    for bot in team.values():
        if isinstance(bot, ChildBot):
            bot.begin_game(sheet.fixture.deal, sheet.fixture.seed)
    table, fault = seated(sheet.options, team), None

    def close(fault: BotFault | None) -> Played:
        return sheet.close(table.state, table.events, monotonic() - began, fault)

    _WATCHDOG.limit, _WATCHDOG.close_game = plan.move_seconds, close

    askers = [
        partial(_ask_child, bot, clock)
        if isinstance(bot, ChildBot)
        else partial(_ask_built_in, bot, clock, plan.move_seconds)
        for bot, clock in zip(team.values(), sheet.clocks, strict=True)
    ]
    try:
        deque(
            play_on(table, lambda view, seed: askers[view.you or 0](view, seed), _forfeit), maxlen=0
        )
    except BotFault as error:
        fault, bot = error, team[error.seat or 0]
        if may_repeat and isinstance(bot, ChildBot) and bot.was_killed:
            return play_game(plan, index, bots, may_repeat=False)
    return close(fault)


def _forfeit(view: View, why: str) -> Answer:
    raise BotFault("illegal", why, seat=view.you)


def _ask_child(bot: ChildBot, clock: Clock, view: View, seed: int) -> Answer:
    try:
        return ask(bot, view, seed)
    finally:
        clock.add(bot.seconds, bot.cpu_seconds)


def _ask_built_in(bot: Bot, clock: Clock, limit: float, view: View, seed: int) -> Answer:
    cpu, began = process_time(), monotonic()
    _WATCHDOG.asked = view.you, cpu
    try:
        answer = ask(bot, view, seed)
    finally:
        _WATCHDOG.asked = None
        clock.add(took := monotonic() - began, used := process_time() - cpu)
    # A built-in bot only computes, so time that was not its own was a pause of ours.
    if took > limit and used > limit:
        reason = f"ran out of time: it took {took:.3f} s of the {limit:g} s allowed"
        raise BotFault("timeout", reason, seat=view.you)
    return answer


def _serve(loaded: LoadedBots) -> None:
    (orders, write), sending = take_line(), threading.RLock()

    def send(message: bytes) -> None:
        with sending:
            if reads := loaded.take_reads():
                write(READS + orjson.dumps(reads))
            write(message)

    def leave_with(played: Played, asked: object) -> None:
        with sending:
            if _WATCHDOG.asked is asked:  # The runner starts another process for the next game.
                send(GAME + b"\t".join(played))
                os._exit(0)

    threading.Thread(target=_WATCHDOG.watch, args=[leave_with], daemon=True).start()

    options, plan = None, None
    for order in map(orjson.loads, orders):
        if plan is None or order["plan"] != options:
            options, plan = order["plan"], stored_plan(order["plan"])
        try:
            bots = loaded.for_order(plan, order)
            send(READY)
            for index in order["games"]:
                played = play_game(plan, index, bots)
                loaded.require_no_edit()
                send(GAME + b"\t".join(played))
        except BotLoadError as error:
            send(BROKEN + orjson.dumps(encodable(str(error))))


def main(niceness: int) -> None:
    os.nice(niceness)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    log = logging.getLogger("fourcures")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    with closing(LoadedBots()) as loaded, suppress(ConnectionError):
        _serve(loaded)


if __name__ == "__main__":
    main(int(sys.argv[1]))
