"""What the service's benchmarks share: real games to play, a real service, and its costs."""

import contextlib
import functools
import json
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import click
import psutil

import fourcures
from benchmarks.service_load import Load, Round, Seated
from fourcures.launch.listener import allow_many_connections
from tests.support.services import Service

CONNECTIONS = 32
_DEALS = 24
earlier_option = click.option(
    "--earlier", metavar="COMMAND", help="Another version's `fourcures`, to compare with."
)


@functools.cache
def recorded_game(number: int) -> tuple[dict, list[tuple[int, bytes]]]:
    """The options and moves of a game between two to four heuristic bots, who say nothing."""
    seats, seed = 2 + number % 3, f"benchmark-{number}"
    game = fourcures.play(["heuristic"] * seats, seed=seed, talk="none")
    return {"seats": [{}] * seats, "seed": seed}, moves_of(game)


def moves_of(game: fourcures.Game) -> list[tuple[int, bytes]]:
    return [(move["seat"], json.dumps(move["command"]).encode()) for move in game.record()["moves"]]


def seat_games(url: str, count: int, recorded=recorded_game) -> list[Seated]:
    games = []
    # requests would take longer than the service does.
    with contextlib.closing(HTTPConnection(urlsplit(url).netloc)) as connection:

        def call(method: str, path: str, body: dict | None = None) -> dict:
            connection.request(method, path, None if body is None else json.dumps(body).encode())
            return json.load(connection.getresponse())

        for number in range(count):
            options, moves = recorded(number % _DEALS)
            path = f"/v1/games/{call('POST', '/v1/games', options)['id']}"
            tokens = [call("POST", f"{path}/seats", {})["token"] for _ in options["seats"]]
            view = call("GET", path)
            games.append(Seated(view["id"], tokens, moves, view["version"]))
    return games


@contextlib.contextmanager
def serving(**options) -> Iterator[Service]:
    """`fourcures serve` on its private Redis, which syncs every write, with the limits off."""
    allow_many_connections()
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder), **options) as service:
        yield service


def cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


class Contender:
    """One side of a comparison. Sides take short rounds in turn, so that noise hits them alike."""

    def __init__(self, name: str, load: Load, processes: Sequence[psutil.Process]) -> None:
        self.name, self.load, self.processes = name, load, processes
        self.rounds: list[Round] = []
        self.cpu = 0.0

    def run(self, seconds: float) -> None:
        before = cpu_seconds(self.processes)
        self.rounds.append(self.load.run(seconds))
        self.cpu += cpu_seconds(self.processes) - before

    @property
    def rate(self) -> float:
        return statistics.median(each.rate for each in self.rounds)

    @property
    def cpu_per_command(self) -> float:
        return self.cpu / sum(len(each.latencies) for each in self.rounds)

    def __str__(self) -> str:
        cost = f"{self.cpu_per_command * 1e6:,.0f} µs of server CPU each"
        return f"{self.name:<42}{self.rate:>7,.0f} commands/s, {cost}"


def take_turns(contenders: Sequence[Contender], rounds: int, seconds: float) -> None:
    for contender in contenders:
        contender.load.run(seconds)  # Warms up.
    for _ in range(rounds):
        for contender in contenders:
            contender.run(seconds)
    print(*contenders, sep="\n")


def ratio(subject: Contender, baseline: Contender) -> float:
    """Of their rates: the median over the rounds, each against the baseline's round beside it."""
    pairs = zip(subject.rounds, baseline.rounds, strict=True)
    return statistics.median(ours.rate / theirs.rate for ours, theirs in pairs)


def cpu_ratio(subject: Contender, baseline: Contender) -> float:
    """Of a command's CPU, which a busy machine disturbs far less than it does a rate."""
    return subject.cpu_per_command / baseline.cpu_per_command


def playing(name: str, service: Service, games: int, recorded=recorded_game) -> Contender:
    """Games that are played through `/commands`."""
    seated = seat_games(service.url, CONNECTIONS + games, recorded)
    return Contender(name, Load(service.port, seated, CONNECTIONS), server_side(service))


def server_side(service: Service) -> list[psutil.Process]:
    return service.processes("api") + service.processes("events")


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
