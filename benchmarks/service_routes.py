"""Every route on a small and a large input, and each command's start-up, in CPU time.

The routes run in this process, on a real Redis and with warm caches. The figures are milliseconds
of its CPU, so they leave out Redis and the connection.
"""

import contextlib
import os
import statistics
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

import click
import orjson
from werkzeug.test import EnvironBuilder

import fourcures
from fourcures.cli import main as commands
from fourcures.launch.private_redis import private_redis
from fourcures_service.api.routes import BACKEND
from fourcures_service.app import close_app, create_app
from fourcures_service.settings import Settings
from fourcures_tournaments.jobs.tournament_worker import tournament_worker
from tests.support.services import FOURCURES
from tests.support.waiting import wait_until

_REPEATS = 7
_BOTH = {"expansions": ["on_the_brink", "in_the_lab"]}
_SIZES = {
    # Chat lines in a game, listed games and entrants, a tournament's deals, and a game's options.
    "small": (0, 1, 2, {"seats": [{}] * 2}),
    "large": (10_000, 300, 500, {"seats": [{}] * 5, "challenges": ["lab", "mutation"], **_BOTH}),
}


class Caller:
    def __init__(self, app) -> None:
        self._app, self.service, self.seconds = app, app.extensions[BACKEND].service, 0.0

    def __call__(self, method: str, path: str, body=None, token=None, **headers: str):
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        data = None if body is None else orjson.dumps(body)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        environ = EnvironBuilder(path, method=method, data=data, headers=headers).get_environ()
        status = []
        began = time.thread_time()
        reply = b"".join(self._app(environ, lambda line, *_: status.append(line)))
        self.seconds = time.thread_time() - began
        if not status[0].startswith("2"):
            raise RuntimeError(f"{method} {path}: {reply.decode()}")
        return orjson.loads(reply) if reply.startswith(b"{") else reply


def _cases(call: Caller, chat: int, many: int, deals: int, options: dict) -> Iterator[tuple]:
    """Each is a name and a function, whose last call is the one that is timed."""
    options = options | {"seed": "routes", "hands": "open"}
    played = {name: value for name, value in options.items() if name != "seats"}
    record = fourcures.play(["heuristic"] * len(options["seats"]), **played).record()

    def new(**more) -> tuple[str, str]:
        made = call("POST", "/v1/games", options | more)
        return f"/v1/games/{made['id']}", made["host_token"]

    game, host = new()
    tokens = [call("POST", f"{game}/seats", {})["token"] for _ in options["seats"]]
    for _ in range(chat):
        call.service.play.chat(game.rpartition("/")[2], host, "Meet me in Paris?")
    moves = iter(record["moves"])
    while (view := call("GET", game))["phase"] != "actions":
        move = next(moves)
        call("POST", f"{game}/commands", move["command"], tokens[move["seat"]])
    seat, token = view["active"], tokens[view["active"]]
    drive, key = {"type": "drive", "to": "chicago"}, str(uuid.uuid4())

    def after_undo(route: str, body: dict) -> Callable:
        def timed() -> None:
            if call("GET", game, token=token)["can_undo"]:
                call("POST", f"{game}/undo", {}, token)
            call("POST", game + route, body, token)

        return timed

    def get(path: str, **headers: str) -> Callable:
        return lambda: call("GET", path, **headers)

    def post(path: str, body: dict, token=None, **headers: str) -> Callable:
        return lambda: call("POST", path, body, token, **headers)

    def remove() -> None:
        path, token = new()
        call("DELETE", path, token=token)

    def abandon() -> None:
        path, token = new()
        call("POST", f"{path}/abandon", {}, token)

    yield "create a game", new
    yield "take a seat", lambda: call("POST", f"{new()[0]}/seats", {})
    yield "abandon", abandon
    yield "remove", remove
    yield "view", get(game, token=token)
    yield "view as text", get(game, token=token, Accept="text/plain")
    yield "an earlier view", get(f"{game}?at={view['version'] - 1}")
    yield "events, worded", get(f"{game}/events?text=en")
    yield "a dry run", post(f"{game}/turns", {"commands": [drive], "dry_run": True}, token)
    yield "a command", after_undo("/commands", drive)
    yield "a turn", after_undo("/turns", {"commands": [drive]})
    yield "chat", post(f"{game}/chat", {"text": "Yes."}, token)
    yield "a retry", post(f"{game}/chat", {"text": "Yes."}, token, Idempotency_Key=key)
    yield "preferences", lambda: call("PUT", f"{game}/seats/{seat}/preferences", {}, token)
    call("POST", f"{game}/abandon", {}, host)
    yield "record", get(f"{game}/record")
    yield "import", post("/v1/records", record)
    whole = f"/v1/games/{call('POST', '/v1/records', record)['id']}"
    yield "fork", post(f"{whole}/forks", {"move": len(record["moves"]) - 1})
    yield "a finished game's stream", get(f"{whole}/stream?reveal=true")
    names = (f"ada{number}" for number in count())

    def register() -> dict:
        return call("POST", "/v1/entrants", {"name": next(names), "public": True})

    for _ in range(many):
        new(listed=True)
        entrant = register()
    for _ in range(min(many, 64)):
        new(seats=[{"bot": f"@{entrant['name']}"}] * len(options["seats"]))
    yield "lobby", get("/v1/games")
    yield "lobby, filtered", get("/v1/games?status=playing")
    yield "register", register
    yield "decisions", post("/v1/decisions", {}, entrant["token"])
    wish = {"teams": ["random", "random+heuristic"], "games": deals}
    path = f"/v1/tournaments/{call('POST', '/v1/tournaments', wish)['id']}"
    with tournament_worker(call.service.servers):
        wait_until(lambda: call("GET", path)["status"] == "finished", "the tournament", 600, 0.5)
    yield "start a tournament", post("/v1/tournaments", wish)
    yield "tournaments", get("/v1/tournaments")
    for part in ("", "/games", "/games/1/record", "/report"):
        yield f"tournament{part}", get(path + part)
    for path in ("/v1/board", "/v1/catalogue", "/v1/bots", "/v1/rules", "/healthz", "/metrics"):
        yield path, get(path)


def _routes() -> dict[str, list[float]]:
    times: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder, private_redis(Path(folder)) as urls:
        for name, size in _SIZES.items():
            quiet = {"limits": False, "log_level": "warning"}
            app = create_app(Settings(urls.events, urls.queue, prefix=name, **quiet))
            with contextlib.ExitStack() as stack:
                stack.callback(close_app, app)
                call = Caller(app)
                for case, run in _cases(call, *size):
                    seconds = [(run(), call.seconds)[1] for _ in range(_REPEATS)]
                    times.setdefault(case, []).append(1000 * statistics.median(seconds))
    return times


def _start_up(*words: str) -> float:
    def once() -> float:
        child = subprocess.Popen([*FOURCURES, *words, "--help"], stdout=subprocess.DEVNULL)
        return 1000 * sum(os.wait4(child.pid, 0)[2][:2])

    return min(once() for _ in range(2))


@click.command(help=__doc__)
@click.option("--routes/--no-routes", default=True)
@click.option("--start-up/--no-start-up", default=True)
def main(routes: bool, start_up: bool) -> None:
    if routes:
        times = _routes()
        view = times["view"][0]
        print(f"{'':<28}{'small':>8}{'large':>8}  large, in small views")
        for name, (small, large) in sorted(times.items(), key=lambda row: -row[1][1]):
            print(f"{name:<28}{small:>8.2f}{large:>8.2f}{large / view:>8.1f}")
    for words in [(), *zip(commands.list_commands(None))] if start_up else ():
        print(f"{' '.join(['fourcures', *words, '--help']):<28}{_start_up(*words):>8.0f}")


if __name__ == "__main__":
    main()
