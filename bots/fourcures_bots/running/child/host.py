"""The program in which one class runs. `bot.py` says what it reads and writes."""

import random
import sys
import time
from typing import Any

import orjson

from fourcures_engine.core.view import View
from fourcures_engine.messages.reasons import Reason
from fourcures_engine.wire.commands import command_to_json

from ...bot import Bot
from ...errors import BotFault, BotLoadError, encodable
from ...traits import Traits
from ..decision import ask
from .as_main import load_as_main, take_line
from .changes import Reader


def _answer(bot: Bot, view: View, question: dict[str, Any]) -> dict[str, Any]:
    if "seed_random" in question:
        random.seed(question["rng_seed"] + 1)
    try:
        commands, reason, _ = ask(bot, view, question["rng_seed"], "with_reason" in question)
    except BotFault as fault:
        return {"fault": [fault.kind, fault.reason, fault.details]}
    if len(commands) == 1 and not reason:
        for place, listed in enumerate(view.legal):
            if listed is commands[0]:
                return {"legal": place}
    reply: dict[str, Any] = {"commands": [*map(command_to_json, commands)]}
    if reason:
        reply["reason"] = reason.to_json() if isinstance(reason, Reason) else reason
    return reply


def main(spec: str, tells_reads: str, keyboard: str = "") -> None:
    questions, write = take_line(int(keyboard) if keyboard else None)
    read: list[tuple[str, str]] = []

    def send(reply: dict[str, Any]) -> None:
        reply["cpu"] = time.process_time()
        if read:  # A thread of the bot's may be adding to it.
            reply["read"] = [read.pop(0) for _ in range(len(read))]
        write(orjson.dumps(reply))

    try:
        bot = load_as_main(spec, (lambda *file: read.append(file)) if tells_reads else None)
    except BotLoadError as error:
        return send({"error": encodable(str(error))})
    send({"traits": Traits.of(bot).to_json()})
    views = Reader()
    for question in map(orjson.loads, questions):
        send(_answer(bot, views.read(question), question))
    return None


if __name__ == "__main__":
    arguments, sys.argv[1:] = sys.argv[1:], []  # A bot may read the command line.
    main(*arguments)
