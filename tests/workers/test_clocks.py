"""A worker's part is played in this process, at times of the test's choosing."""

import time

import pytest

from fourcures import commands
from fourcures_bots.running.catalog import load_named
from fourcures_storage import clock
from fourcures_workers.bot_cache import BotCache
from fourcures_workers.seats import look_at
from fourcures_workers.sweeper import Sweeper
from tests.support.stores import create
from tests.support.waiting import wait_until

POSITION = {"seats": [{"role": "dispatcher"}, {"role": "scientist"}]}


@pytest.fixture
def pass_time(service, monkeypatch):
    """Lets seconds go by, with the service running or away."""
    seconds = [time.time_ns() // 10**9]

    class Time:
        time_ns = staticmethod(lambda: seconds[0] * 10**9)

    def go_by(count, running=True):
        for _ in range(count):
            seconds[0] += 1
            if running:
                service.uptime.note()

    monkeypatch.setattr(clock, "time", Time)
    go_by(1)
    return go_by


def test_an_outage_does_not_count_against_a_seat(service, pass_time):
    game, tokens = create(service, position=POSITION, move_seconds=30)
    service.play.command(game, tokens[0], commands.Drive("miami", pawn=1))
    pass_time(10)
    pass_time(54, running=False)
    pass_time(1)
    for seconds, phase in ((0, "consent"), (19, "consent"), (1, "actions")):
        pass_time(seconds)
        look_at(service, BotCache(), game)
        assert service.views.view(game, None)["phase"] == phase


def test_no_clock_runs_out_while_the_api_alone_is_down(service, pass_time):
    game, tokens = create(service, position=POSITION, move_seconds=30)
    service.play.command(game, tokens[0], commands.Drive("miami", pawn=1))
    pass_time(10)
    for _ in range(6):
        pass_time(10, running=False)
        Sweeper(service).sweep()
        look_at(service, BotCache(), game)
    for seconds, phase in ((20, "consent"), (1, "actions")):
        pass_time(seconds)
        look_at(service, BotCache(), game)
        assert service.views.view(game, None)["phase"] == phase


def test_outages_that_overlap_count_once(service, pass_time, open_service):
    began, other = clock.now(), open_service()
    pass_time(3)
    other.uptime.note_failure()
    pass_time(1)
    pass_time(5, running=False)
    pass_time(2)
    other.uptime.note()
    assert service.uptime.read().outages == [(began + 3000, began + 11_000), (0, began)]


def test_one_time_out_costs_the_table_one_clock(service, pass_time):
    game, tokens = create(
        service, position={"seats": POSITION["seats"][::-1]}, move_seconds=30, event_cards=[]
    )
    pass_time(30)
    bots = {"planner-deep": None, "heuristic": load_named("heuristic")}
    wait_until(
        lambda: look_at(service, bots, game) or service.views.view(game, None)["turn"] == 2,
        "turn 2",
    )
    service.play.abandon(game, tokens[0])
    assert {move["by"] for move in service.game_creation.record(game)["moves"]} == {"heuristic"}


def test_the_strongest_bot_stands_in_once_it_is_loaded(service, pass_time):
    game, tokens = create(service, position=POSITION, move_seconds=30)
    pass_time(30)
    look_at(service, {"planner-deep": load_named("random")}, game)
    service.play.abandon(game, tokens[0])
    assert service.game_creation.record(game)["moves"][0]["by"] == "planner-deep"


def test_only_a_game_that_goes_on_is_looked_at_when_its_timer_rings(service, pass_time):
    (going, _), (over, tokens) = (create(service, move_seconds=30) for _ in range(2))
    service.play.abandon(over, tokens[0])
    pass_time(30)
    Sweeper(service).ring_timers()
    assert list(iter(service.queues.lanes[0].line.take, None)) == [going]
