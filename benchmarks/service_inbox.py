"""An inbox on 500 games against a long poll on one: while it waits, as it wakes, and to ask."""

import json
import statistics
import time
from http.client import HTTPConnection
from pathlib import Path

import click

from benchmarks import service_rig as rig

GAMES = 500


def cpu_ms(processes) -> float:
    """From the scheduler, since `cpu_times` counts in hundredths of a second."""
    threads = [task for each in processes for task in Path(f"/proc/{each.pid}/task").iterdir()]
    return sum(int((task / "schedstat").read_text().split()[0]) for task in threads) / 1e6


def cpu_a_second(processes) -> float:
    time.sleep(1)
    before = cpu_ms(processes)
    time.sleep(10)
    return (cpu_ms(processes) - before) / 10


@click.command(help=__doc__)
@click.option("--rounds", default=100, show_default=True)
def main(rounds: int) -> None:
    with rig.serving() as service:
        games, server = rig.seat_games(service.url, GAMES), rig.server_side(service)
        waiter, speaker = (HTTPConnection("127.0.0.1", service.port) for _ in range(2))
        followed = [{"id": g.id, "after": g.version, "token": g.tokens[0]} for g in games]

        def ask(kind: str, game: dict) -> None:
            if kind == "inbox":
                waiter.request("POST", "/v1/inbox", json.dumps({"games": followed, "wait": 60}))
            else:
                path = f"/v1/games/{game['id']}?after={game['after']}&wait=60"
                waiter.request("GET", path, headers={"Authorization": f"Bearer {game['token']}"})

        def wake(game: dict) -> float:
            began, token = time.perf_counter(), {"Authorization": f"Bearer {game['token']}"}
            speaker.request("POST", f"/v1/games/{game['id']}/chat", b'{"text": "hi"}', token)
            assert game["id"].encode() in waiter.getresponse().read()
            delay = time.perf_counter() - began
            game["after"] = json.load(speaker.getresponse())["version"]
            return 1000 * delay

        costs: dict[str, list[tuple[float, float, float]]] = {"long poll": [], "inbox": []}
        for number in range(rounds):
            for kind, samples in costs.items():
                game, before = followed[number % GAMES], cpu_ms(server)
                ask(kind, game)
                time.sleep(0.15)
                asked = cpu_ms(server)
                delay = wake(game)
                time.sleep(0.02)
                samples.append((asked - before, cpu_ms(server) - asked, delay))
        for kind, samples in costs.items():
            waiter.close()
            ask(kind, followed[0])
            idle = cpu_a_second(server)
            speaker.close()  # It has been idle for longer than the service keeps it.
            wake(followed[0])
            asking, waking, delay = map(statistics.median, zip(*samples, strict=True))
            print(
                f"{kind}: {asking:.1f} ms of server CPU to ask, {idle:.1f} a second while it waits,"
                f" and {waking:.1f} for a chat line that wakes it, which takes {delay:.1f} ms"
            )
        print(f"With nobody waiting: {cpu_a_second(server):.1f} ms a second")


if __name__ == "__main__":
    main()
