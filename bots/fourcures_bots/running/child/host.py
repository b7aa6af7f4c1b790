"""The program in which one class of its author's runs. `hosted.py` starts it and asks it."""

import os
import random
import sys
import time
from typing import Any

import orjson

from fourcures_engine.wire.commands import command_to_json
from fourcures_engine.wire.views import view_from_json

from ...bot import Bot
from ...errors import BotFault, BotLoadError
from ...traits import Traits
from ..decision import ask
from .own_process import load_as_main, prepare_for_bots


def _answer(bot: Bot, question: dict[str, Any]) -> dict[str, Any]:
    if "random_seed" in question:
        random.seed(question["random_seed"])
    try:
        view = view_from_json(question["view"])
        commands, reason = ask(bot, view, question["seed"], question["reason"])
    except BotFault as fault:
        return {"fault": [fault.kind, fault.reason, fault.details]}
    text = reason if reason is None or isinstance(reason, str) else reason.text()
    return {"commands": [*map(command_to_json, commands)], "reason": text}


def _encodable(text: object) -> str:
    return str(text).encode(errors="backslashreplace").decode()


def main(keyboard: int | None) -> None:
    # The line moves aside, so that the bot may read and print as it likes.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY) if keyboard is None else keyboard, 0)
    os.dup2(2, 1)
    prepare_for_bots()
    read: list[tuple[str, str]] = []

    def send(reply: dict[str, Any]) -> None:
        news = [read.pop(0) for _ in range(len(read))]
        answers.write(orjson.dumps(reply | {"cpu": time.process_time(), "read": news}) + b"\n")
        answers.flush()

    order = orjson.loads(questions.readline())
    try:
        on_read = (lambda name, digest: read.append((name, digest))) if order["reads"] else None
        bot = load_as_main(order["spec"], on_read)
    except BotLoadError as error:
        send({"error": _encodable(error)})
        return
    send({"traits": Traits.of(bot).to_json()})
    for line in questions:
        send(_answer(bot, orjson.loads(line)))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else None)
