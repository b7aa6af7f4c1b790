"""Commands per second through `/v1/decisions`, beside boardgame.io's server."""

import contextlib
import re
import shlex
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import product, takewhile

import click

import fourcures
from benchmarks import service_rig as rig
from benchmarks.service_commands import boardgame_io
from benchmarks.service_load import Round
from fourcures_engine.game import dealt
from fourcures_service.competitions.dealing import game_id_of
from fourcures_service.competitions.entries import plan_of, plan_of_game
from fourcures_service.competitions.store import CompetitionStore
from fourcures_service.entrants.decisions import shown_id
from fourcures_storage.connection import open_store
from fourcures_storage.keys import Keys
from fourcures_storage.log import EventLog
from tests.support.playing import Playing
from tests.support.services import Service

TARGET = 1.5
_ENTRANTS = 2
_IN_FLIGHT = 64
_DEALS = 24
_DECISION = re.compile(rb'\{"id":"(([a-z2-7]{24})\.[0-9.]+)","view"')
_RESULT = re.compile(rb'\{"id":"([a-z2-7]{24})\.[0-9.]+","status":(\d+)(?:,"applied":(\d+))?')

Moves = list[tuple[int, bytes]]


class Replayer:
    """An entrant that knows its games' moves. Like the other generators, it parses little."""

    def __init__(self, service: Service, name: str, whole_turns: bool) -> None:
        self._service, self._name, self._most = service, name, 4 if whole_turns else 1
        self._client = fourcures.Client(service.url)
        self._token = self._client.register(name, public=True).token
        self._left: dict[str, Moves] = {}
        self._made = 0

    def seat_games(self, count: int) -> None:
        while len(self._left) < count:
            options, moves = rig.recorded_game(self._made % _DEALS)
            seats = [{"bot": f"@{self._name}"}] * len(options["seats"])
            game = self._client.create(seats=seats, seed=options["seed"])
            self._left[game.id], self._made = moves[::-1], self._made + 1

    def enter_tournament(self, deals: int) -> None:
        """It reads the secret seed from the store, so as to know its moves beforehand."""
        options = {"games": deals, "players": [2, 3, 4], "talk": "none", "move_seconds": 3600}
        started = self._client.start_tournament([f"@{self._name}"], **options)
        store = CompetitionStore(EventLog(open_store(self._service.redis_url), Keys("fourcures")))
        competition, bot = store.find(started["id"]), fourcures.load_bot("heuristic")
        (entry,) = competition.entries
        plan, entry_id = plan_of(competition, entry), competition.id_of(entry)
        for index in range(plan.total):
            game = dealt(plan_of_game(plan, index).fixture(index).game_options())
            game = Playing(game, [bot] * 4).to_the_end()
            self._left[shown_id(game_id_of(entry_id, index))] = rig.moves_of(game)[::-1]

    def play(self, until: float) -> int:
        played, answers = 0, []
        headers = {"Authorization": f"Bearer {self._token}"}
        with contextlib.closing(HTTPConnection("127.0.0.1", self._service.port)) as connection:
            while True:
                limit = b',"limit":0' if (last := time.perf_counter() > until) else b""
                body = b'{"answers":[%b]%b}' % (b",".join(answers), limit)
                connection.request("POST", "/v1/decisions", body, headers)
                reply = connection.getresponse().read()
                played += self._note_results(reply[: reply.index(b'"decisions":')])
                if last:
                    return played
                answers = [self._answer(*found) for found in _DECISION.findall(reply)]
                if not answers:
                    raise RuntimeError("the games have run out; allow for more commands a round")

    def _note_results(self, results: bytes) -> int:
        played = 0
        for game, status, applied in _RESULT.findall(results):
            if status != b"200":
                raise RuntimeError(results.decode())
            left = self._left[game.decode()]
            del left[-int(applied) :]
            if not left:
                del self._left[game.decode()]
            played += int(applied)
        return played

    def _answer(self, decision: bytes, game: bytes) -> bytes:
        coming = self._left[game.decode()][: -self._most - 1 : -1]
        own = takewhile(lambda move: move[0] == coming[0][0], coming)
        return b'{"id":"%b","commands":[%b]}' % (decision, b",".join(move for _, move in own))


class Replayers:
    def __init__(self, service: Service, name: str, whole_turns: bool, deals: int = 0) -> None:
        self._all = [Replayer(service, f"{name}-{n}", whole_turns) for n in range(_ENTRANTS)]
        self._hosted = not deals
        for entrant in self._all if deals else ():
            entrant.enter_tournament(deals)

    def prepare(self) -> None:
        for entrant in self._all if self._hosted else ():
            entrant.seat_games(2 * _IN_FLIGHT)

    def run(self, seconds: float) -> Round:
        began = time.perf_counter()
        with ThreadPoolExecutor(_ENTRANTS) as pool:
            played = sum(pool.map(lambda entrant: entrant.play(began + seconds), self._all))
        return Round(time.perf_counter() - began, [(0, 0)] * played)


class _Prepared(rig.Contender):
    """New games are made between its rounds, as they are for the other contenders."""

    def run(self, seconds: float) -> None:
        self.load.prepare()
        super().run(seconds)


@click.command(help=__doc__)
@click.option("--rounds", default=10, show_default=True)
@click.option("--boardgame/--no-boardgame", default=bool(shutil.which("npm")))
@click.option("--tournament/--no-tournament", default=True)
@rig.earlier_option
def main(rounds: int, boardgame: bool, tournament: bool, earlier: str | None) -> None:
    with contextlib.ExitStack() as stack:

        def contender(name: str, *kind, **options) -> rig.Contender:
            service = stack.enter_context(rig.serving(**options))
            roles = ("api", "events", "worker", "queue")
            processes = [each for role in roles for each in service.processes(role)]
            load = Replayers(service, "replayer", *kind)
            load.prepare()
            return _Prepared(name, load, processes)

        # Each has a service of its own, so that no worker's share is counted for another.
        sides = [contender("Whole turns, hosted", True)]
        if tournament:
            deals = _IN_FLIGHT // 3 + 12 * (rounds + 1)
            sides.append(contender("Whole turns, in a tournament", True, deals))
        sides.append(contender("One command an answer, hosted", False))
        ours = len(sides)
        if earlier:
            name = "The earlier version's whole turns, hosted"
            sides.append(contender(name, True, program=shlex.split(earlier)))
        if boardgame:
            sides.append(stack.enter_context(boardgame_io()))
        rig.take_turns(sides, rounds, seconds=1)
    for side, other in product(sides[:ours], sides[ours:]):
        rate, cpu = rig.ratio(side, other), rig.cpu_ratio(side, other)
        print(f"{side.name}: {rate:.2f} × the rate and {cpu:.2f} × the CPU of: {other.name}")
    print(f"Target: {TARGET} × boardgame.io's rate with whole turns")


if __name__ == "__main__":
    main()
