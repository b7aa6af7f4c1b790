"""Commands per second in real games, beside a bare Flask route and boardgame.io's server."""

import contextlib
import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click
import orjson
import psutil

import fourcures
from benchmarks import service_rig as rig
from benchmarks.service_load import Load, Round, Seated
from fourcures.launch.children import api_child
from fourcures.launch.listener import health, listen
from fourcures.launch.supervisor import Supervisor
from fourcures_engine.wire.views import view_to_json
from tests.support.redis_servers import free_port
from tests.support.services import Service
from tests.support.waiting import wait_until

TARGET = 0.5
STATE_BYTES = 3300
BOARDGAME_IO = ("boardgame.io@0.50.2", "socket.io-client@4")
_HERE = Path(__file__).parent


@contextlib.contextmanager
def bare_route(service: Service, games: list[Seated]) -> Iterator[rig.Contender]:
    """The same gunicorn settings, the same Redis and the same requests."""
    env = {"FOURCURES_REDIS": service.redis_url, "PYTHONPATH": str(_HERE)}
    with listen("127.0.0.1", 0) as listener, Supervisor() as supervisor:
        child = api_child(listener, 1, supervisor.scratch, env, "service_bare:app")
        supervisor.start(child)
        wait_until(lambda: health(listener) == 200, "the bare route")
        copies = [Seated(f"{n}{g.id}", g.tokens, g.moves) for n in range(5) for g in games]
        load = Load(listener.getsockname()[1], copies, rig.CONNECTIONS)
        processes = psutil.Process(child.process.pid).children() + service.processes("events")
        yield rig.Contender("A bare Flask route with one Lua append", load, processes)


def typical_view() -> str:
    """Of the decisions in a game of three, that nearest to `STATE_BYTES`."""
    record = fourcures.play(["heuristic"] * 3, seed="benchmark-1").record()
    game, views = fourcures.Game.from_record(record, 0), []
    for move in record["moves"]:
        views.append(orjson.dumps(view_to_json(game.view(move["seat"]))).decode())
        game.play(move["seat"], move["command"])
    return min(views, key=lambda view: abs(len(view) - STATE_BYTES))


class _NodeLoad:
    def __init__(self, player: subprocess.Popen) -> None:
        self._player = player

    def run(self, seconds: float) -> Round:
        print(seconds, file=self._player.stdin, flush=True)
        moves, took = self._player.stdout.readline().split()
        return Round(float(took), [(0, 0)] * int(moves))


@contextlib.contextmanager
def boardgame_io() -> Iterator[rig.Contender]:
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        quietly = ["--no-audit", "--no-fund", "--ignore-scripts", "--silent"]
        subprocess.run(["npm", "install", "--prefix", folder, *quietly, *BOARDGAME_IO], check=True)
        env = os.environ | {"NODE_PATH": f"{folder}/node_modules", "NODE_ENV": "production"}
        env["VIEW"], port = typical_view(), str(free_port())

        def node(*args: str) -> subprocess.Popen:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            argv = ["node", _HERE / "service_boardgame.cjs", *args]
            process = stack.enter_context(subprocess.Popen(argv, env=env, **pipes))
            stack.callback(process.kill)
            return process

        server = node("serve", port)
        server.stdout.readline()
        load = _NodeLoad(node("play", port, str(rig.CONNECTIONS)))
        name = f"boardgame.io, a state of {len(env['VIEW']) / 1000:.1f} KB"
        yield rig.Contender(name, load, [psutil.Process(server.pid)])


@click.command(help=__doc__)
@click.option("--rounds", default=15, show_default=True)
@click.option("--boardgame/--no-boardgame", default=bool(shutil.which("npm")))
@click.option("--bare/--no-bare", default=True)
@rig.earlier_option
def main(rounds: int, boardgame: bool, bare: bool, earlier: str | None) -> None:
    with contextlib.ExitStack() as stack:
        service = stack.enter_context(rig.serving())
        ours = rig.playing("Four Cures, every write synced", service, 40 * (rounds + 1))
        others = []
        if earlier:
            old = stack.enter_context(rig.serving(program=shlex.split(earlier)))
            others.append(rig.playing("The earlier version", old, 20 * (rounds + 1)))
        if bare:
            others.append(stack.enter_context(bare_route(service, list(ours.load.games))))
        if boardgame:
            others.append(stack.enter_context(boardgame_io()))
        rig.take_turns([ours, *others], rounds, seconds=1)
    for other in others:
        print(f"{rig.cpu_ratio(ours, other):.2f} × the CPU of: {other.name}")
    print(f"Target: at most {TARGET} × that of 0.2.0")


if __name__ == "__main__":
    main()
