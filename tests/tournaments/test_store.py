"""The stream, the standings and the queue, on a real Redis."""

import json
import random
import threading
from contextlib import closing
from unittest import mock

import pytest

from fourcures_bots.errors import BotLoadError
from fourcures_bots.running.catalog import load_named
from fourcures_storage.errors import UnknownFormat
from fourcures_tournaments.jobs import dispatch
from fourcures_tournaments.jobs.batch_worker import BatchWorker
from fourcures_tournaments.running.local_bots import allowed_copies
from fourcures_tournaments.running.referee import play_game
from fourcures_tournaments.running.runner import Runner
from fourcures_tournaments.running.scoresheet import Played
from fourcures_tournaments.schedule.manifest import manifest
from fourcures_tournaments.schedule.options import plan_from_json
from fourcures_tournaments.store.counting import count, rebuild_tournaments
from fourcures_tournaments.store.events import BatchPlayed, Ended, Started
from fourcures_tournaments.store.index import TournamentIndex
from tests.support.waiting import wait_until

OPTIONS = {"teams": ["random", "random+random"], "games": 150, "seed": "s"}


@pytest.fixture(scope="module")
def games():
    """Real games, but with three in four of the first team's marked as won."""
    plan, bots = plan_from_json(OPTIONS), {"random": load_named("random")}
    played = [play_game(plan, index, bots) for index in range(plan.total)]
    return [
        Played(json.dumps(json.loads(result) | {"status": "won"}).encode(), record)
        if index % 2 == 0 and index % 8
        else Played(result, record)
        for index, (result, record) in enumerate(played)
    ]


def start(service, hosted=False, **options):
    plan, index = plan_from_json(OPTIONS | options), TournamentIndex(service.redis, service.keys)
    started = index.start(Started(manifest(plan, service.tokens.new_id(None)), 1, hosted))
    return index.log(started.id), plan


def store(log, games, first, stop):
    return log.append(BatchPlayed.of(first, games[first:stop]))


def test_a_game_is_stored_once_however_its_batches_overlap(service, games):
    log, plan = start(service)
    assert store(log, games, 10, 20)
    for first, stop in [(10, 20), (5, 11), (19, 25), (12, 14), (0, 30)]:
        assert not store(log, games, first, stop)
    assert store(log, games, 0, 10)
    assert store(log, games, 20, 25)
    assert count(log, plan) is None
    assert (log.standings()["deals"], log.standings()["games"]) == (12, 24)
    assert list(log.played(range(7, 300))) == games[7:25]


def test_not_even_when_the_index_is_gone(service, games):
    log, _ = start(service)
    store(log, games, 0, 10)
    service.redis.delete(service.keys.beside(log.id, f"batches:{log.id}"))
    assert not store(log, games, 0, 10)
    assert store(log, games, 10, 12)


@pytest.mark.parametrize(("sprt", "deals"), [(False, 150), (True, 78)])
def test_the_order_of_batches_changes_nothing(service, games, sprt, deals):
    results = []
    for size, order in [(300, 0), (7, 1), (2, 2)]:
        log, plan = start(service, sprt=sprt)
        firsts = random.Random(order).sample(range(0, 300, size), len(range(0, 300, size)))
        for first in firsts:
            store(log, games, first, first + size)
            ended = count(log, plan)
        assert ended == Ended("finished", deals)
        results.append(log.standings())
    assert results[0] == results[1] == results[2]
    assert results[0]["best"] == "random"


@pytest.mark.parametrize("sprt", [False, True])
def test_a_count_that_was_cut_off_before_the_ending_is_finished(service, games, sprt):
    log, plan = start(service, sprt=sprt)
    store(log, games, 0, 300)
    with mock.patch.object(log, "append", side_effect=OSError), pytest.raises(OSError):
        count(log, plan)
    assert count(log, plan).status == "finished"


def test_an_ended_tournament_takes_nothing_more(service, games):
    log, plan = start(service)
    store(log, games, 0, 5)
    TournamentIndex(service.redis, service.keys).cancel(log.id)
    assert not store(log, games, 5, 10)
    assert count(log, plan) == Ended("cancelled")
    assert log.standings()["games"] == 4


def test_every_projection_can_be_deleted_and_rebuilt(service, games):
    index = TournamentIndex(service.redis, service.keys)
    (finished, plan), (running, other) = start(service, True, sprt=True), start(service, True)
    store(finished, games, 0, 300)
    store(running, games, 0, 9)
    store(running, games, 20, 30)
    count(finished, plan), count(running, other), index.roster.leave(finished.id)

    def everything():
        logs = [(log.standings(), [*log.spans(0)]) for log in (finished, running)]
        return logs, index.running(), index.roster.listed(None, 10)

    before = everything()
    for key in service.redis.scan_iter(f"{service.keys.prefix}:*"):
        if service.redis.type(key) != b"stream":
            service.redis.delete(key)
    assert everything() != before
    assert rebuild_tournaments(service.servers) == 2
    assert everything() == before


def test_what_was_compressed_in_format_1_can_be_read():
    packed = bytes.fromhex("78bbd6eeab66c3df98c1531801001b84134a")
    line = b'{"seat":0,"command":{"type":"drive","to":"johannesburg"}}'
    assert BatchPlayed(range(1), packed, packed).records() == [line]


def test_a_later_format_is_refused(service):
    key = service.keys.beside("later", "tournament:later")
    service.redis.xadd(key, {"format": "2", "type": "started"}, id="1-0")
    with pytest.raises(UnknownFormat):
        TournamentIndex(service.redis, service.keys).log("later").started()


def test_a_lost_job_is_handed_out_again_and_a_leased_one_is_not(service, games, monkeypatch):
    log, plan = start(service)
    store(log, games, 3, 6)
    queue = dispatch.Dispatch(service.servers, log)

    def take():
        queue.offer(plan, 10)
        return queue.queue.fetch_job(queue.queue.pop_job_id()).args[1:]

    monkeypatch.setattr(dispatch, "LEASE_SECONDS", 600)
    assert [take(), take(), take()] == [[0, 3], [6, 16], [16, 26]]
    monkeypatch.setattr(dispatch, "LEASE_SECONDS", 0.01)
    queue.renew(range(6, 16))
    wait_until(lambda: take() == [6, 16], "the lease to lapse")


def test_a_batch_worker_outlives_the_loss_of_the_whole_queue(service):
    log, plan = start(service, games=20)
    started, queue = log.started(), dispatch.Dispatch(service.servers, log)
    queue.offer(plan, 5)
    queue.clear()
    with closing(Runner()) as runner:
        worker = BatchWorker(
            service.servers,
            started,
            allowed_copies(started.manifest, []),
            runner,
            threading.Event(),
        )
        wait_until(lambda: not worker.work(60), "the games")
    assert count(log, plan) == Ended("finished", 20)
    assert [game["game"] for game in log.results(range(100))] == list(range(1, 41))


def test_an_unknown_job_in_the_queue_does_no_harm(service):
    log, plan = start(service, games=3)
    queue = dispatch.Dispatch(service.servers, log).queue
    job = queue.enqueue_call("fourcures_workers.gone.play_batch", (log.id, 0, 6), timeout=-1)
    started = log.started()
    with closing(Runner()) as runner:
        bots = allowed_copies(started.manifest, [])
        BatchWorker(service.servers, started, bots, runner, threading.Event()).work(60)
    assert job.get_status() == "failed"
    assert count(log, plan) == Ended("finished", 3)


def test_a_worker_runs_only_its_own_copy_of_a_bot_and_only_if_allowed(tmp_path):
    (tmp_path / "bot.py").write_text("")
    described = manifest(plan_from_json({"teams": [f"{tmp_path}/bot.py:B"], "games": 1}), "id")
    for copy, source in {"copy.py": "", "other.py": "# another"}.items():
        (tmp_path / copy).write_text(source)
    with pytest.raises(BotLoadError, match="needs --allow-bot"):
        allowed_copies(described, [f"{tmp_path}/other.py:B"])
    (local,) = allowed_copies(described, [f"{tmp_path}/copy.py:B"]).values()
    assert local.spec == f"{tmp_path}/copy.py:B"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": "0.0.1"}, "needs version 0.0.1"),
        ({"bots": [{"bot": "random", "identity": "older"}]}, "not the one installed here"),
    ],
)
def test_a_worker_with_other_code_stays_out(change, cause):
    with pytest.raises(BotLoadError, match=cause):
        allowed_copies(manifest(plan_from_json(OPTIONS), "id") | change, [])
