"""What workers do for entrants, a step at a time and on a clock that the test moves."""

import time
from dataclasses import replace

import pytest

from fourcures_bots.random_bot import RandomBot
from fourcures_service.api.routes import BACKEND
from fourcures_service.store.uptime import Serving, Uptime
from fourcures_service.wiring import connect
from fourcures_tournaments.jobs.tournament_worker import update_standings
from fourcures_workers.bot_cache import BotCache
from fourcures_workers.housekeeper import Housekeeper
from fourcures_workers.seats import look_at
from tests.support.entrants import Remote, first_legal, when_over
from tests.support.waiting import wait_until


class Time:
    """The API has served since `serving_since`, and up to now."""

    def __init__(self, monkeypatch):
        self.ahead, self.serving_since, real = 0, 0, time.time_ns
        monkeypatch.setattr(time, "time_ns", lambda: real() + self.ahead * 10**9)
        monkeypatch.setattr(Uptime, "read", lambda _: Serving(self.serving_since, self.now, []))

    @property
    def now(self):
        return time.time_ns() // 10**6


@pytest.fixture
def clock(monkeypatch):
    return Time(monkeypatch)


def moves_after_a_look(api, game):
    look_at(api.app.extensions[BACKEND].service, BotCache(), game.created["id"])
    return game.view()["moves"]


def test_time_runs_only_once_it_has_connected_and_while_the_api_serves(api_with, clock):
    api = api_with()
    ada = Remote(api, public=True)
    game = api.lobby(seats=[{"bot": ada.bot}] * 2)
    clock.ahead = 1000
    assert moves_after_a_look(api, game) == 0
    ada.decisions()
    clock.ahead += 10
    assert moves_after_a_look(api, game) == 0
    clock.ahead += 1000
    clock.serving_since = clock.now
    clock.ahead += 10
    assert moves_after_a_look(api, game) == 0
    clock.ahead += 15
    assert moves_after_a_look(api, game) == 1

    (decision,) = ada.decisions()
    clock.ahead += 21
    assert ada.answer(decision, first_legal(decision["view"]))["code"] == "too_late"
    assert [event["type"] for event in game.events()].count("clock_ran_out") == 2


def test_a_new_api_process_ends_an_outage(api_with):
    uptime = api_with().app.extensions[BACKEND].service.uptime
    first = wait_until(lambda: (span := uptime.read()).last and span, "a beat")
    api_with()
    wait_until(lambda: uptime.read().since > first.since, "the other's first beat")


def test_an_untouched_competition_is_removed_whole(api_with, settings, clock):
    api = api_with()
    ada = Remote(api)
    competition = api.post("/v1/tournaments", {"open": True, "teams": ["random"], "games": 3}).ok()
    service = connect(replace(settings, keep_days=1))
    clock.ahead = 80_000
    ada.enter(competition).ok()
    ada.decisions()
    clock.ahead += 80_000
    assert not Housekeeper(service).walk()
    clock.ahead += 80_000
    assert Housekeeper(service).walk() == {"tournaments_removed": 1}
    api.get(f"/v1/tournaments/{competition['id']}").refused(404)
    left = {key.decode().rpartition("}:")[2] for key in service.redis.keys(f"{settings.prefix}:*")}
    assert left == {"entrants", "secret", "uptime"}
    service.close()


def test_standings_state_a_hidden_hand_and_safe_moves(api_with, monkeypatch):
    monkeypatch.setattr(RandomBot, "choose", lambda *_: 1 / 0)
    api, bots = api_with(), BotCache()
    ada, service = Remote(api, public=True), api.app.extensions[BACKEND].service
    options = {"teams": [f"{ada.bot}+random"], "games": 1, "epidemics": 5}
    started = api.post("/v1/tournaments", options).ok(201)

    def step():
        ada.round(shows_hand=False)
        for game_id in service.log.ids("game"):
            look_at(service, bots, game_id)
        update_standings(service.servers)
        service.tending.tend_all()
        return when_over(api, started)

    assert wait_until(step, "the end")["standings"]["conditions"] == [
        {"kind": "hidden_hand", "bots": [ada.bot]},
        {"kind": "stand_ins", "bots": ["random"]},
    ]
