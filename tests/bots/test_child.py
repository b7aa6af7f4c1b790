"""A bot is the same bot in a child process."""

import sys
from contextlib import closing
from random import Random

import orjson
import pytest

import fourcures
from fourcures_bots.errors import BotFault
from fourcures_bots.heuristic import Heuristic
from fourcures_bots.running.child import changes
from fourcures_bots.running.decision import ask
from fourcures_bots.running.loading import load_apart
from tests.support.variants import VARIANTS, options_of

VIEW = fourcures.Game(position={"seats": [{"role": "medic"}, {"role": "scientist"}]}).view(0)


def test_views_arrive_whole_whatever_the_bot_did_to_the_last(monkeypatch):
    monkeypatch.setattr(changes, "_MOST_NUMBERED", 200)
    writer, reader, rng = changes.Writer(), changes.Reader(), Random(1)
    for variant in VARIANTS:
        game = fourcures.Game(**options_of(variant, rng))
        while game.waiting_for:
            view = game.view(game.waiting_for[0])
            read = reader.read(orjson.loads(orjson.dumps(writer.write(view))))
            assert read == view
            nested = [*read.cubes.values(), *(seat.samples for seat in read.seats)]
            for value in (*vars(read).values(), *nested):
                if isinstance(value, dict):
                    value.clear()
            game.play(view.you, rng.choice(view.legal))


def test_a_named_bot_gives_the_same_answer_and_reason_from_a_child():
    with closing(load_apart("heuristic", 60)) as apart:
        answer, here = ask(apart, VIEW, 1, True), ask(Heuristic(), VIEW, 1, True)
    assert (answer.commands, answer.reason.text("fr")) == (here.commands, here.reason.text("fr"))


@pytest.mark.parametrize(
    "reply",
    [
        {"cpu": "much"},
        {"cpu": 1},
        {"cpu": 1, "legal": 1000},
        {"cpu": 1, "fault": ["bored", "", ""]},
        {"cpu": 1, "read": [1]},
        {"cpu": 1, "commands": [{"type": "end_actions"}], "reason": [1]},
    ],
)
def test_a_garbled_reply_is_an_illegal_answer(tmp_path, reply):
    (tmp_path / "bot.py").write_text(f"import json; input(); print(json.dumps({reply}))")
    with (
        closing(load_apart(f"exec:{sys.executable} -S {tmp_path / 'bot.py'}", 60)) as bot,
        pytest.raises(BotFault) as caught,
    ):
        ask(bot, VIEW, 1)
    assert caught.value.kind == "illegal"
