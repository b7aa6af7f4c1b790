"""How soon a bot answers a person, what its moves cost, and the delay from a killed worker."""

import itertools
import random
import statistics
import time
from datetime import datetime

import click

from benchmarks import service_rig as rig
from tests.support.crowd import Caller
from tests.support.services import Service
from tests.support.waiting import wait_until

_BOTS = {"seats": [{"bot": "heuristic"}] * 2}


def answer_times(call: Caller, seed: int) -> list[float]:
    """From sending the command that leaves the bot to move, to a reply that holds its move."""
    options = {"seats": [{}, {"bot": "heuristic"}], "seed": f"answer-{seed}"}
    path = f"/v1/games/{call('POST', '/v1/games', options)['id']}"
    token = call("POST", f"{path}/seats", {})["token"]
    rng, times = random.Random(seed), []
    while (view := call("GET", path, token=token))["status"] == "playing":
        if view["waiting_for"] != [0]:
            call("GET", f"{path}?after={view['version']}&wait=5")
            continue
        time.sleep(0.02)  # The worker is back at its queue, as it is while a person thinks.
        started = time.perf_counter()
        view = call("POST", f"{path}/commands", rng.choice(view["legal"]), token)
        if view["waiting_for"] == [1]:
            call("GET", f"{path}?after={view['version']}&wait=30")
            times.append(time.perf_counter() - started)
    return times


def report_answers(call: Caller) -> None:
    times = [took for seed in range(25) for took in answer_times(call, seed)]
    median, slow = (1000 * rig.percentile(times, share) for share in (0.5, 0.95))
    print(
        f"The heuristic bot's first move follows a person's last within {median:.1f} ms at the "
        f"median (target: 50 ms) and {slow:.1f} ms in 95% of {len(times)} turns"
    )


def report_cost(call: Caller, service: Service) -> None:
    processes = [p for role in ("worker", "events", "queue") for p in service.processes(role)]
    before = rig.cpu_seconds(processes)
    games = [call("POST", "/v1/games", _BOTS | {"seed": f"cost-{n}"})["id"] for n in range(20)]
    moves = sum(call.finished(game)["moves"] for game in games)
    cost = (rig.cpu_seconds(processes) - before) / moves
    print(f"A heuristic bot's move costs {cost * 1000:.2f} ms of CPU in the worker and Redis")


def longest_pause(call: Caller, service: Service) -> float:
    """Kills the only worker in the middle of a game."""
    (worker,) = wait_until(lambda: service.processes("worker"), "the worker")
    game = call("POST", "/v1/games", _BOTS)
    call("GET", f"/v1/games/{game['id']}?after={game['version']}&wait=30")
    worker.kill()
    call.finished(game["id"])
    times = [datetime.fromisoformat(event["at"]) for event in call.events(game["id"])]
    return max((later - earlier).total_seconds() for earlier, later in itertools.pairwise(times))


@click.command(help=__doc__)
def main() -> None:
    with rig.serving() as service, Caller(service.url) as call:
        report_answers(call)
        report_cost(call, service)
        pauses = [longest_pause(call, service) for _ in range(5)]
    print(
        f"A killed worker delays its game by {statistics.median(pauses):.1f} s at the median and "
        f"{max(pauses):.1f} s at most, in {len(pauses)} kills (target: under 10 s)"
    )


if __name__ == "__main__":
    main()
