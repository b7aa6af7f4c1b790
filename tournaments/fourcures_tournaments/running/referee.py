"""The child process in which bots are loaded and games are played. `runner` starts and watches it.

It answers each order with an empty message once the bots are ready, or else with the reason why
not, and then with a message for each game.
"""

import faulthandler
import io
import logging
import os
import random
import signal
import sys
from collections.abc import Mapping
from contextlib import suppress
from multiprocessing.connection import Connection
from time import perf_counter, process_time

import orjson

from fourcures_bots.bot import Bot
from fourcures_bots.decision import ask
from fourcures_bots.errors import BotFault, BotLoadError
from fourcures_bots.loading import close_bot, identity, load_bot
from fourcures_bots.playing import play_out
from fourcures_bots.programs import ProgramBot
from fourcures_engine.core.chance import bot_seed
from fourcures_engine.core.commands import Command
from fourcures_engine.core.view import View

from ..schedule.options import plan_from_json
from ..schedule.plan import Plan
from .journal import Journal
from .scoresheet import Played, Scoresheet


def play_game(plan: Plan, index: int, bots: Mapping[str, Bot], journal: Journal) -> Played:
    began, sheet = perf_counter(), Scoresheet(plan, index)
    journal.begin(index)
    # So that a bot which takes its chance from the `random` module is repeatable too.
    random.seed(bot_seed(sheet.fixture.seed, -1, 0))

    def ask_on_the_clock(bot: Bot, view: View, rng_seed: int) -> Command:
        seat = view.you or 0
        journal.asking(seat)
        clock, cpu, start = sheet.clocks[seat], process_time(), perf_counter()
        try:
            command = ask(bot, view, rng_seed)
        finally:
            took = perf_counter() - start
            clock.cpu_seconds += process_time() - cpu
            clock.seconds += took
            clock.moves += 1
            if took > clock.slowest:
                clock.slowest = took
        if took > plan.move_seconds and not isinstance(bot, ProgramBot):
            reason = f"ran out of time: it took {took:.3f} s of the {plan.move_seconds:g} s allowed"
            raise BotFault("timeout", reason, seat=seat)
        return command

    fault = None
    try:
        for events in play_out(sheet.game, [bots[b] for b in sheet.fixture.bots], ask_on_the_clock):
            journal.answered(events[0].seat, events[0].command)  # type: ignore[attr-defined]
    except BotFault as error:
        fault = error
    return sheet.close(journal.moves(), perf_counter() - began, fault)


class _LoadedBots:
    def __init__(self) -> None:
        self._bots: dict[tuple[str, str, float | None], Bot] = {}

    def get(self, spec: str, expected: str, move_seconds: float) -> Bot:
        key = spec, expected, move_seconds if spec.startswith("exec:") else None
        if key not in self._bots:
            if identity(spec) != expected:
                raise BotLoadError(f"{spec} has changed since the tournament began")
            self._bots[key] = load_bot(spec, move_seconds)
        return self._bots[key]

    def close(self) -> None:
        for bot in self._bots.values():
            close_bot(bot)


def _serve(line: Connection, journal: Journal, loaded: _LoadedBots) -> None:
    while order := orjson.loads(line.recv_bytes()):
        plan = plan_from_json(order["plan"])
        try:
            bots = {
                bot: loaded.get(spec, expected, plan.move_seconds)
                for bot, (spec, expected) in order["entrants"].items()
            }
        except BotLoadError as error:
            line.send_bytes(str(error).encode(errors="backslashreplace"))
            continue
        line.send_bytes(b"")
        for index in range(order["start"], order["stop"]):
            line.send_bytes(b"\n".join(play_game(plan, index, bots, journal)))


def main(line_descriptor: int, journal_descriptor: int) -> None:
    for descriptor in (line_descriptor, journal_descriptor):
        os.set_inheritable(descriptor, False)
    for stream in (sys.stdout, sys.stderr):
        assert isinstance(stream, io.TextIOWrapper)
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    # Both write a traceback without the interpreter's help, so from native code too.
    faulthandler.enable(all_threads=False)
    faulthandler.register(signal.SIGUSR1, all_threads=False, chain=True)
    log = logging.getLogger("fourcures")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    loaded = _LoadedBots()
    with suppress(EOFError, ConnectionError):
        _serve(Connection(line_descriptor), Journal(journal_descriptor), loaded)
    loaded.close()


if __name__ == "__main__":
    descriptors = map(int, sys.argv[1:])
    del sys.argv[1:]  # A bot may read the command line when it is imported.
    main(*descriptors)
