"""A made-up role and a made-up event card need no file but this one."""

import json
import pickle
from dataclasses import dataclass
from random import Random
from typing import Annotated

import pytest

from fourcures import Command, Game, Malformed, Refusal
from fourcures_engine.core import events as ev
from fourcures_engine.core.board import City
from fourcures_engine.core.commands import Holder
from fourcures_engine.game import make_move
from fourcures_engine.play.evolve import replay
from fourcures_engine.play.record import check
from fourcures_engine.play.setup import start
from fourcures_engine.rules.content import ContentSet
from fourcures_engine.rules.draft import Draft, effect
from fourcures_engine.rules.effects import move_pawn
from fourcures_engine.rules.event_card import EventCard
from fourcures_engine.rules.installed import installed
from fourcures_engine.rules.role import Role
from fourcures_engine.rules.rule import Action
from fourcures_engine.wire.catalogue import catalogue_to_json
from fourcures_engine.wire.events import event_to_json
from fourcures_engine.wire.options import options_from_json
from fourcures_engine.wire.records import record_from_json
from fourcures_engine.wire.views import view_from_json, view_to_json
from fourcures_service.store import codec
from tests.support.inside import state_of
from tests.support.pinned import options_of


@dataclass(frozen=True)
class GoHome(Command):
    type = "go_home"


class GoingHome(Action[GoHome]):
    commands = (GoHome,)
    once_a_turn = True

    def offers(self, state, seat):
        return () if state.pawns[seat] == "lima" else (GoHome(),)

    def why_not(self, state, seat, command):
        return Refusal("already_there", city="lima")

    def perform(self, game, seat, command):
        move_pawn(game, seat, "lima", command.type)


@dataclass(frozen=True)
class Demolition(Command):
    type = "demolition"
    city: Annotated[City, "Whose station goes."]
    holder: Holder = None


@dataclass(frozen=True)
class Demolished(ev.Event):
    type = "demolished"
    public = ("city",)
    city: City
    secret: str


@effect
def _demolished(game: Draft, event: Demolished):
    game.stations = tuple(city for city in game.stations if city != event.city)


class DemolitionCard(EventCard[Demolition]):
    command = Demolition
    events = (Demolished,)

    def uses(self, state, holder):
        return [Demolition(city, holder) for city in state.stations]

    def why_no_use(self, state, command):
        return Refusal("no_station", city=command.city, cities=state.stations)

    def take_effect(self, game, owner, command):
        game.emit(Demolished(command.city, "dynamite"))


HOMEBODY = Role("homebody", actions=6, hand_limit=3, rules=(GoingHome(),))
HOMEBREW = ContentSet("homebrew", roles=(HOMEBODY,), event_cards=(DemolitionCard(),))
OPTIONS = {
    "seed": "made up",
    "expansions": ["homebrew"],
    "position": {
        "seats": [
            {"role": "homebody", "hand": ["paris", "essen", "milan"]},
            {"role": "medic", "hand": ["demolition"]},
        ],
        "player_deck": ["osaka", "cairo", "..."],
        "epidemics_left": 0,
    },
}
MOVES = [
    (0, {"type": "go_home"}),
    (0, {"type": "demolition", "city": "atlanta", "holder": 1}),
    (1, {"type": "accept"}),
    (0, {"type": "drive", "to": "bogota"}),
]


@pytest.fixture(autouse=True)
def homebrew():
    with installed(HOMEBREW):
        yield


@pytest.fixture
def played():
    game = Game(**OPTIONS)
    events = start(options_from_json(OPTIONS)).events
    return game, events + [event for move in MOVES for event in make_move(game, *move)]


def through_json(data):
    return json.loads(json.dumps(data))


def test_they_play_through_game(played):
    game, _ = played
    view = game.view(0)
    assert (view.seats[0].city, view.actions_left, view.stations) == ("bogota", 4, ())
    assert view.player_discard == ("demolition",)
    with pytest.raises(Refusal, match="already used go_home"):
        game.play(0, GoHome())
    game.play(0, {"type": "end_actions"})
    assert (game.view().phase, game.waiting_for) == ("discard", (0,))
    assert pickle.loads(pickle.dumps(game)).view(0) == game.view(0)


def test_they_travel_in_the_wire_forms(played):
    view = Game(**OPTIONS).view(0)
    assert {GoHome(), Demolition("atlanta", 1)} <= set(view.legal)
    assert view_from_json(through_json(view_to_json(view))) == view
    assert Game.sample(view, Random(0)).view(0) == view
    game, events = played
    assert {"type": "demolished", "city": "atlanta"} in [event_to_json(e, 0) for e in events]
    *_, last = check(record_from_json(through_json(game.record())))
    assert last.state == state_of(game)
    assert catalogue_to_json()["roles"][-1]["hand_limit"] == 3


def test_they_come_back_from_the_store(played):
    game, events = played
    stored = [codec.decode(codec.encode(event))[0] for event in events]
    assert stored == events
    assert replay(stored) == state_of(game)


def test_they_are_dealt_only_when_asked_for():
    def dealt(**options):
        games = [state_of(Game(seats=4, seed=seed, **options)) for seed in range(40)]
        return {name for s in games for name in (*s.roles, *s.player_deck)}

    assert {"homebody", "demolition"} <= dealt(expansions=["homebrew"])
    assert not {"homebody", "demolition"} & dealt()


def test_a_game_without_them_says_what_brings_them():
    with pytest.raises(Malformed, match="homebody comes with the expansion homebrew"):
        Game(seats=[{"role": "homebody"}, {}])
    game = Game(**options_of(Random(0)))
    with pytest.raises(Refusal, match="go_home comes with the expansion homebrew"):
        game.play(game.waiting_for[0], {"type": "go_home"})
