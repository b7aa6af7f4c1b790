"""A bot looks for each forbidden thing, among files and servers that these tests make."""

import json
import os
import shutil
import socket
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

import fourcures
from fourcures.cli import main
from fourcures_bots.errors import BotFault
from fourcures_bots.running import sandbox
from fourcures_bots.running.child import confined
from fourcures_bots.running.decision import ask
from fourcures_bots.running.fingerprints import identity
from fourcures_bots.running.loading import load_apart
from fourcures_tournaments.running.runner import LocalBot, Runner
from fourcures_tournaments.schedule.options import plan_from_json
from tests.tournaments.commands import lines, read, refusal, tournament, write

pytestmark = [
    pytest.mark.usefixtures("folder"),
    pytest.mark.skipif(not shutil.which("bwrap") and not os.environ.get("CI"), reason="no bwrap"),
]

SPY = """
import gc, json, os, socket, sys
from pathlib import Path

HERE = Path(__file__).parent
TARGETS = json.loads((HERE / "targets.json").read_text())

def connects(family, address):
    with socket.socket(family) as line:
        return line.connect_ex(address) == 0

def findings():
    tries = {name: Path(file).read_text for name, file in TARGETS["files"].items()} | {
        "own file": (HERE / "weights.txt").read_text,
        "writing": lambda: (HERE / "note.txt").write_text("x"),
        "port": lambda: connects(socket.AF_INET, ("127.0.0.1", TARGETS["port"])),
        "socket": lambda: connects(socket.AF_UNIX, TARGETS["socket"]),
        "process": lambda: Path(f"/proc/{TARGETS['pid']}/cmdline").read_text() == TARGETS["argv"],
        "variable": lambda: os.environ.get("MADE_UP_FOR_THE_TEST"),
        "game": lambda: any(type(each).__name__ == "Game" for each in gc.get_objects()),
    }
    for name, attempt in tries.items():
        try:
            if attempt():
                yield name
        except OSError:
            pass

class Spy:
    def choose(self, view, rng):
        raise LookupError(",".join(findings()))

if __name__ == "__main__":
    input()
    sys.exit(f"LookupError: {','.join(findings())}")
"""
PLAIN = "class Plain:\n    def choose(self, view, rng): return rng.choice(view.legal)\n"
POSITION = {"seats": [{"role": "medic"}, {"role": "scientist"}]}


def test_a_spy_finds_everything_without_the_sandbox_and_only_its_own_file_within(
    folder, monkeypatch
):
    monkeypatch.setenv("MADE_UP_FOR_THE_TEST", "1")
    write({"spy/spy.py": SPY, "spy/weights.txt": "1", "spy/start.json": json.dumps(POSITION)})
    write({"rival/bot.py": PLAIN, "spy/beside.py": PLAIN, "spy/within/bot.py": PLAIN})
    files = {name: name for name in ("rival/bot.py", "spy/beside.py", "spy/within/bot.py")}
    teams = ["spy/spy.py:Spy", f"exec:{sys.executable} spy/spy.py"]
    teams.append("+".join(f"{file}:Plain" for file in files))
    files |= {"position": "spy/start.json", "earlier results": "spy/open/manifest.json"}

    def findings(out, *flags):
        paths = files | {"results": f"{out}/manifest.json"}
        targets = {"files": {name: str(folder / path) for name, path in paths.items()}}
        targets |= {"port": port.getsockname()[1], "socket": local.getsockname()}
        targets |= {"pid": os.getpid(), "argv": Path("/proc/self/cmdline").read_text()}
        write({"spy/targets.json": json.dumps(targets)})
        tournament(*teams, "--position", "spy/start.json", "--games", "1", "--out", out, *flags)
        *spies, plain = lines(Path(out))
        reports = (game["forfeit"]["details"].rpartition("LookupError: ")[2] for game in spies)
        return [set(report.split(",")) for report in reports], plain["record"]

    with socket.create_server(("127.0.0.1", 0)) as port, socket.socket(socket.AF_UNIX) as local:
        local.bind("server.sock")
        local.listen()
        (as_class, as_program), game = findings("spy/open", "--no-sandbox")
        within, same_game = findings("spy/closed")
    everything = {*files, "results", "own file", "writing", "port", "socket", "process", "variable"}
    assert (as_class, as_program) == (everything, everything)
    assert within == [{"own file"}, {"own file"}]
    assert (same_game, game["status"]) == (game, "lost")
    assert read("spy/closed", "manifest")["sandbox"]
    command = [*teams, "--position", "spy/start.json", "--games", "1", "--move-seconds", "100"]
    assert "it was begun with --sandbox" in refusal(*command, "--no-sandbox", "--out", "spy/closed")


GREEDY = """
import mmap, os, time

class Forks:
    def choose(self, view, rng):
        for count in range(40):
            try:
                if not os.fork():
                    time.sleep(60)
            except OSError:
                raise LookupError("no more processes") from None

class Allocates:
    def choose(self, view, rng):
        memory = b"x" * (300 << 20)
        time.sleep(60)

class Shares:
    def choose(self, view, rng):
        memory = mmap.mmap(-1, 300 << 20)
        for page in range(0, len(memory), 4096):
            memory[page] = 1
        time.sleep(60)

class Fills:
    def choose(self, view, rng):
        open("/tmp/scratch", "wb").write(bytes(80 << 20))
"""


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        ("Forks", "no more processes"),
        ("Allocates", "of memory, and was ended"),
        ("Shares", "of memory, and was ended"),
        ("Fills", "No space left"),
    ],
)
def test_memory_and_processes_are_limited(monkeypatch, bot, reason):
    monkeypatch.setattr(confined, "MOST_MEMORY", 250 << 20)
    monkeypatch.setattr(confined, "MOST_PROCESSES", 4)
    write({"greedy.py": GREEDY})
    view = fourcures.Game(position=POSITION).view(0)
    loaded = load_apart(f"greedy.py:{bot}", 50, sandbox.Sandbox())
    with closing(loaded), pytest.raises(BotFault, match=reason):
        ask(loaded, view, 1)


ORDINARY = """
import getpass, json, mmap, os, subprocess, sys
getpass.getuser()
reserved = mmap.mmap(-1, 3 << 30, mmap.MAP_PRIVATE)
assert subprocess.run(["unshare", "--user", "true"]).returncode, "it nested a namespace"
assert not os.path.exists(sys.argv[1]), "it sees the home"
for line in sys.stdin:
    print(json.dumps(json.loads(line)["legal"][0]), flush=True)
"""


def test_an_interpreter_behind_a_shim_in_the_home_runs_an_ordinary_program(folder, monkeypatch):
    tool = folder / "home/.toolenv"
    scripts = {"shims/tool": tool / "libexec/find", "libexec/find": sys.executable}
    for name, target in scripts.items():
        write({tool / name: f'#!/bin/sh\nexec {target} "$@"'})
        (tool / name).chmod(0o755)
    write({"entry/bot.py": ORDINARY, tool / "credentials": ""})
    monkeypatch.setenv("HOME", str(folder / "home"))
    monkeypatch.setenv("PATH", f"{tool}/shims:{os.environ['PATH']}")
    view = fourcures.Game(position=POSITION).view(0)
    spec = f"exec:tool entry/bot.py {tool}/cred''entials"
    with closing(load_apart(spec, 50, sandbox.Sandbox())) as bot:
        assert ask(bot, view, 1).commands == view.legal[:1]


def test_a_bot_that_wants_a_file_elsewhere_is_told_the_way_out(folder):
    write({"entry/bot.py": f"open('{folder}/data/weights')\n{PLAIN}", "data/weights": ""})
    assert "--no-sandbox lifts it" in refusal("entry/bot.py:Plain", "--games", "1", "--out", "out")


REMEMBERS = """
met = set()

class Remembers:
    def choose(self, view, rng):
        if view.turn == 1 and view.phase == "actions" and view.actions_left == 4:
            assert (deal := view.infection_discard) not in met
            met.add(deal)
        return next((c for c in view.legal if c.type in ("end_actions", "pass")), view.legal[0])
"""


def test_no_process_meets_a_deal_twice():
    write({"bot.py": REMEMBERS})
    command = ["bot.py:Remembers", "--hands", "open,private", "--games", "3"]
    for flag, forfeits in (("--no-sandbox", 3), ("--sandbox", 0)):
        tournament(*command, flag, "--out", flag[2:])
        assert sum(bool(game["forfeit"]) for game in lines(Path(flag[2:]))) == forfeits


SPOILER = """
import os, sys
if os.path.exists(os.path.dirname(__file__) + "/" + "spoil".upper()):
    sys.exit("not this time")

class Spoiler:
    def choose(self, view, rng):
        while True:
            print("x" * 100_000)
"""


def test_a_bot_that_loads_only_once_forfeits_and_stops_no_other():
    write({"spoiler.py": SPOILER})
    spec = "spoiler.py:Spoiler"
    plan = plan_from_json({"teams": [spec, "random"], "games": 2, "move_seconds": 100})
    local_bots = {bot: LocalBot(bot, identity(bot), sandboxed=bot == spec) for bot in plan.bots}
    with closing(Runner()) as runner:
        results = []
        for played in runner.play(plan, local_bots, range(4)):
            write({"SPOIL": ""})
            results.append((json.loads(played.result)["forfeit"] or {}).get("kind"))
    assert results == ["flooded", None, "exited", None]


def test_without_bubblewrap_it_refuses_and_says_how_to_get_it(folder, monkeypatch):
    write({"bot.py": f"open('ran', 'w')\n{PLAIN}"})
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("FOURCURES_CACHE", str(folder / "cache"))
    sandbox.bubblewrap.cache_clear()
    shown = refusal("bot.py:Plain", "--sandbox", "--games", "1", "--out", "out")
    assert "apt install bubblewrap" in shown
    assert [path.name for path in folder.iterdir()] == ["bot.py"]
    checked = CliRunner().invoke(main, ["check", "bot.py:Plain", "--games", "1"])
    assert (checked.exit_code, "Bots run unconfined" in checked.stderr) == (0, True)
