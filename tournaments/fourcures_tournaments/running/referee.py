"""The child process in which bots are loaded and games are played. `runner` starts and watches it.

It answers each order with `READY` once the bots are, or else with `BROKEN` and the reason, and then
with a `GAME` for each. Before any of these, `READS` may tell of files that bots have read.
"""

import logging
import os
import random
import sys
from collections.abc import Mapping
from contextlib import suppress
from multiprocessing.connection import Connection
from time import monotonic, process_time

import orjson

from fourcures_bots.bot import Bot
from fourcures_bots.errors import BotFault, BotLoadError
from fourcures_bots.running.child.external import ExternalBot
from fourcures_bots.running.child.hosted import HostedBot
from fourcures_bots.running.child.own_process import prepare_for_bots
from fourcures_bots.running.decision import ask
from fourcures_bots.traits import shows_hand
from fourcures_engine.core.chance import bot_seed
from fourcures_engine.core.commands import ShowHand
from fourcures_engine.game import next_bot_seed
from fourcures_table.local import LocalTable

from ..schedule.options import stored_plan
from ..schedule.plan import Plan
from .journal import Journal
from .loaded_bots import LoadedBots
from .scoresheet import Played, Scoresheet

READY, BROKEN, READS, GAME = b"+", b"-", b"r", b"g"
_SHOW_HAND = ShowHand()


def play_game(plan: Plan, index: int, bots: Mapping[str, Bot], journal: Journal) -> Played:
    began, sheet = monotonic(), Scoresheet(plan, index)
    journal.begin(index, began)
    team = [bots[bot] for bot in sheet.fixture.bots]
    # So that a bot which takes its chance from the `random` module is repeatable too.
    random.seed(seed := bot_seed(sheet.fixture.seed, -1, 0))
    for bot in team:
        if isinstance(bot, HostedBot):
            bot.seed_random_module(seed)
    hiding = tuple(seat for seat, bot in enumerate(team) if not shows_hand(bot))
    for move in LocalTable(sheet.fixture.game_options(), hiding).record().moves:
        seat = move.seat
        sheet.play(seat, _SHOW_HAND)
        journal.answered(seat, _SHOW_HAND)
    fault = None
    try:
        _play_on_the_clock(sheet, team, plan.move_seconds, journal)
    except BotFault as error:
        fault = error
    return sheet.close(journal.moves(), monotonic() - began, fault)


def _play_on_the_clock(sheet: Scoresheet, team: list[Bot], limit: float, journal: Journal) -> None:
    game, apart = sheet.game, [bot if isinstance(bot, ExternalBot) else None for bot in team]
    while waiting := game.waiting_for:
        seat = waiting[0]
        view, seed, external = game.view(seat), next_bot_seed(game, seat), apart[seat]
        clock, cpu, start = sheet.clocks[seat], process_time(), monotonic()
        journal.asking(seat, external is not None, start, cpu)
        try:
            command = ask(team[seat], view, seed).commands[0]
        finally:
            took = monotonic() - start
            if external:
                clock.add(external.seconds, external.cpu_seconds)
            else:
                clock.add(took, process_time() - cpu)
            journal.timed(seat, clock)
        if took > limit and not external:
            reason = f"ran out of time: it took {took:.3f} s of the {limit:g} s allowed"
            raise BotFault("timeout", reason, seat=seat)
        sheet.play(seat, command)
        journal.answered(seat, command)


def _serve(line: Connection, journal: Journal, loaded: LoadedBots) -> None:
    def send(message: bytes) -> None:
        if reads := loaded.take_reads():
            line.send_bytes(READS + orjson.dumps(reads))
        line.send_bytes(message)

    options, plan = None, None
    while order := orjson.loads(line.recv_bytes()):
        if plan is None or order["plan"] != options:
            options, plan = order["plan"], stored_plan(order["plan"])
        try:
            bots = loaded.for_order(plan, order)
            send(READY)
            for index in order["games"]:
                played = play_game(plan, index, bots, journal)
                loaded.require_no_edit()
                send(GAME + b"\n".join(played))
        except BotLoadError as error:
            send(BROKEN + str(error).encode(errors="backslashreplace"))


def main(line_descriptor: int, journal_descriptor: int) -> None:
    for descriptor in (line_descriptor, journal_descriptor):
        os.set_inheritable(descriptor, False)
    prepare_for_bots()
    log = logging.getLogger("fourcures")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    loaded = LoadedBots()
    with suppress(EOFError, ConnectionError):
        _serve(Connection(line_descriptor), Journal(journal_descriptor), loaded)
    loaded.close()


if __name__ == "__main__":
    descriptors = map(int, sys.argv[1:])
    del sys.argv[1:]  # A bot may read the command line when it is imported.
    main(*descriptors)
