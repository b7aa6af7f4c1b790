"""Arguments, what a bot declares, and what it may say."""

from dataclasses import replace
from pathlib import Path

import pytest

import fourcures
from fourcures import Bot, Game, Parameter, commands
from fourcures_bots.errors import BotFault, BotLoadError
from fourcures_bots.heuristic import Heuristic
from fourcures_bots.running import catalog
from fourcures_bots.running.decision import ask
from fourcures_bots.traits import Traits
from fourcures_table.answers import Answer
from tests.bots.test_loading import python

VIEW = Game(position={"seats": [{"role": "medic"}, {"role": "scientist"}]}).view(0)
PLUG_IN = """
from fourcures import Parameter
print("hello")

class Mine:
    shows_hand, can_play, parameters = True, (), (Parameter("depth", 1, 4),)
    def __init__(self, depth=1, file=None): self.depth = depth
    def choose(self, view, rng): return view.legal[0]
"""


@pytest.mark.parametrize("name", ["planner", "planner-fast", "planner-deep", "heuristic", "random"])
def test_the_catalog_says_what_the_classes_declare(name):
    assert catalog.traits(name) == Traits.of(catalog.entry_point(name).load())


def test_a_plug_in_declares_without_being_imported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my_plug_in.py").write_text(PLUG_IN)
    (info := Path("my_plug_in-1.0.dist-info")).mkdir()
    (info / "METADATA").write_text("Name: my-plug-in\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[fourcures.bots]\nmine = my_plug_in:Mine\n")
    code = """
import sys
from fourcures_bots.running import catalog
for spec in ("mine(depth=4)", "mine(depth=5)", "mine(depth=2.0)", "mine(file='x')"):
    try: catalog.require_declared(spec)
    except ValueError as error: print(error)
print(catalog.traits("mine"), "my_plug_in" in sys.modules)
print(catalog.load_named("mine(depth=9)").depth)
"""
    assert python(code).splitlines() == [
        "mine's depth must be a whole number from 1 to 4, not 5",
        "mine's depth must be a whole number from 1 to 4, not 2.0",
        "mine has no parameter 'file'; use one of depth",
        f"{Traits(True, (Parameter('depth', 1, 4),), ())} False",
        "hello",
        "9",
    ]


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("random(depth=1)", "it declares none"),
        ("random(1)", "write them like depth=3"),
        ("random(a=print(1))", "needs a Python literal"),
        ("random(a=1)(b=2)", "write them like"),
        ("random(a=1, a=2)", "a is there twice"),
        ("random(a=1|2)", "only a tournament takes several values"),
        (f"random(a={'-' * 4000}1)", "cannot read the arguments"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_arguments_name_their_cause(spec, cause):
    with pytest.raises(BotLoadError, match=cause):
        fourcures.load_bot(spec)


class Says(Bot):
    def __init__(self, say):
        self.say = say

    def choose(self, view, rng):
        return self.say


def test_a_bot_is_asked_again_after_a_say_and_a_fourth_is_illegal(caplog):
    seats = [{"role": "medic"}, {"role": "scientist"}]
    position = {"seats": seats, "player_deck": ["lima"]}
    game = fourcures.play(
        [Says(commands.Say("never_mind")), "random"], position=position, epidemics=5
    )
    kinds = [move["command"]["type"] for move in game.record()["moves"]]
    assert kinds == [*["show_hand"] * 2, "say", "say", "say", "end_actions"]
    assert "it has no say left" in caplog.text


@pytest.mark.parametrize(
    "say",
    [
        commands.Say("holding", cards=("paris",)),
        commands.Say("meet", teammate=0, city="lima"),
        commands.Say("meet", teammate=2, city="lima"),
        commands.Say("treat", city="atlantis"),
        commands.Say("collecting"),
        commands.Say("shout"),
        commands.Withdraw(),
    ],
)
def test_what_the_engine_would_refuse_is_a_fault(say):
    with pytest.raises(BotFault, match="illegal"):
        ask(Says(say), VIEW, 1)


def test_nothing_is_said_without_talk():
    silent = replace(VIEW, options=replace(VIEW.options, talk="none"), says_left=0)
    with pytest.raises(BotFault, match="illegal say"):
        ask(Says(commands.Say("collecting", color="red")), silent, 1)


def test_an_inherited_explanation_never_replaces_a_bots_own_choice():
    class Idle(Heuristic):
        def choose(self, view, rng):
            return commands.EndActions()

    assert ask(Idle(), VIEW, 1, True) == Answer((commands.EndActions(),))
