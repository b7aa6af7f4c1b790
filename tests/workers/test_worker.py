"""Real worker processes on a real Redis."""

import os
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

import fourcures
from fourcures import commands
from fourcures_service.usecases import named_bots
from fourcures_service.wiring import connect
from fourcures_storage.clock import now
from fourcures_workers.sweeper import Sweeper
from tests.support.stores import create
from tests.support.waiting import wait_until

PLUGINS = ["Raises", "Cheats", "KillsItsWorker", "Unloadable"]
MEDIC, SCIENTIST = {"role": "medic"}, {"role": "scientist"}


class Worker:
    """One worker process, which `revive` restarts as a supervisor would."""

    def __init__(self, settings, folder):
        info = folder / "plugins-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: plugins\nVersion: 1\n")
        lines = [f"{name} = plugins:{name}\n" for name in PLUGINS]
        (info / "entry_points.txt").write_text("[fourcures.bots]\n" + "".join(lines))
        path = os.pathsep.join([str(folder), str(Path(__file__).parent)])
        self.env = os.environ | settings.to_environment() | {"PYTHONPATH": path}
        self.log, self.process, self.starts = folder / "log", None, 0
        self.revive()

    def revive(self):
        if self.process is None or self.process.poll() is not None:
            with self.log.open("a") as log:
                command = [sys.executable, "-m", "fourcures_workers.worker"]
                self.process = subprocess.Popen(command, env=self.env, stderr=log)
            self.starts += 1

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)


@pytest.fixture
def worker(settings, tmp_path, monkeypatch):
    offered = named_bots.names()
    monkeypatch.setattr(named_bots, "names", lambda: offered + PLUGINS)
    worker = Worker(settings, tmp_path)
    yield worker
    assert worker.stop() == 0


def until(service, game, condition):
    def reached():
        view = service.views.view(game, None)
        return condition(view) and view

    return wait_until(reached, f"game {game} to get there")


def is_over(view):
    return view["status"] != "playing"


def test_a_seed_gives_the_same_game_through_the_service_as_in_process(service, worker):
    for bots, epidemics in ((["heuristic"] * 2, 4), (["heuristic", "random", "heuristic"], 5)):
        options = {"seed": "same", "epidemics": epidemics}
        game, _ = create(service, seats=[{"bot": bot} for bot in bots], **options)
        until(service, game, is_over)
        served = fourcures.Game.from_record(service.game_creation.record(game))
        assert served.record() == fourcures.play(bots, **options).record()


def test_a_bad_bot_is_logged_and_its_game_goes_on(service, worker):
    game, _ = create(service, seats=[{"bot": bot} for bot in ("Raises", "Cheats", "Unloadable")])
    assert until(service, game, is_over)["status"] == "lost"
    for words in ("out of ideas", "illegal cure", "no weights"):
        assert words in worker.log.read_text()


def test_a_bot_that_kills_its_worker_gets_a_safe_move_after_three_attempts(service, worker):
    position = {"seats": [MEDIC, SCIENTIST], "player_deck": []}
    game, _ = create(service, seats=[{"bot": "KillsItsWorker"}, {}], position=position)
    until(service, game, lambda view: worker.revive() or is_over(view))
    # Two attempts within one lease count as one.
    assert worker.starts in (4, 5, 6)
    assert "gave no move in 3 attempts" in worker.log.read_text()


def test_the_sweeper_recovers_a_game_whose_job_never_reached_the_queue(settings, tmp_path, worker):
    cut_off = connect(replace(settings, queue_redis=f"unix://{tmp_path}/absent.sock"))
    game, _ = create(cut_off, seats=[{"bot": "random"}] * 2)
    assert until(cut_off, game, is_over)["moves"] > 0
    cut_off.close()


def test_the_sweeper_leaves_a_game_alone_while_its_job_is_in_line(service, monkeypatch):
    create(service, seats=[{"bot": "random"}] * 2)
    monkeypatch.setattr("fourcures_workers.sweeper.now", lambda: now() + 60_000)
    sweeper, queue = Sweeper(service), service.queues.lanes[1].queue
    sweeper.sweep()
    assert queue.count == 1
    queue.empty()
    sweeper.sweep()
    sweeper.sweep()
    assert (queue.count, service.queues.lanes[1].line.length()) == (1, 1)


def test_a_late_seat_declines_passes_and_has_a_bot_act(service, request):
    position = {
        "seats": [{"role": "dispatcher"}, SCIENTIST | {"hand": ["resilient_population"]}],
        "player_deck": [],
        "infection_discard": ["lima"],
    }
    service.uptime.start_beating()
    game, tokens = create(service, position=position, move_seconds=0.2)
    service.play.command(game, tokens[0], commands.Drive("miami", pawn=1))
    service.seats.set_preferences(game, tokens[0], 0, consent="auto")
    request.getfixturevalue("worker")
    until(service, game, is_over)
    events = service.views.events(game, None, 0, 1000)["events"]
    late = [
        (ran_out["seat"], move["command"]["type"])
        for ran_out, move in pairwise(events)
        if ran_out["type"] == "clock_ran_out"
    ]
    assert (late[0], late[1][0], late[-1]) == ((1, "decline"), 0, (1, "pass"))


def test_a_bot_answers_out_of_turn_and_gives_the_seat_back(service, worker):
    position = {"seats": [{"role": "dispatcher"}, SCIENTIST]}
    game, tokens = create(service, position=position)
    service.play.command(game, tokens[0], commands.Drive("miami", pawn=1))
    service.seats.assign_seat(game, tokens[1], 1, "heuristic")
    assert until(service, game, lambda v: v["phase"] == "actions")["seats"][1]["city"] == "miami"
    assert service.seats.assign_seat(game, tokens[1], 1, None)["seats"][1]["bot"] is None


def test_a_table_with_a_person_goes_before_games_of_bots_alone(service, request):
    crowd = [create(service, seats=[{"bot": "random"}] * 2)[0] for _ in range(5)]
    game, _ = create(service, seats=[{"bot": "random"}, {}], position={"seats": [MEDIC, SCIENTIST]})
    dealt = {each: service.tables.load(each).version for each in [game, *crowd]}
    request.getfixturevalue("worker")

    def first_move_at(each):
        read = service.tables.page
        return wait_until(lambda: read(each, dealt[each] + 1, count=1), "a move")[-1].mark.at

    assert first_move_at(game) <= min(map(first_move_at, crowd))


def test_the_sweeper_drops_a_game_whose_stream_is_gone(service, monkeypatch):
    game, _ = create(service, seats=[{"bot": "random"}] * 2)
    service.redis.delete(service.keys.game(game))
    service.queues.lanes[1].line.take()
    monkeypatch.setattr("fourcures_workers.sweeper.now", lambda: now() + 60_000)
    Sweeper(service).sweep()
    assert service.redis.keys(f"{service.keys.prefix}:*:due*") == []
