"""Each bot plays its own code and data, or the tournament is refused."""

import json
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

import fourcures
from fourcures.cli import main
from fourcures_bots.errors import BotLoadError
from fourcures_tournaments.jobs.batch_worker import BatchWorker
from fourcures_tournaments.running.local_bots import allowed_copies
from fourcures_tournaments.running.runner import Runner
from fourcures_tournaments.schedule.manifest import changes, manifest
from fourcures_tournaments.schedule.options import plan_from_json
from fourcures_tournaments.store.events import Started
from fourcures_tournaments.store.index import TournamentIndex
from tests.tournaments.commands import lines, read, refusal, tournament, write

pytestmark = pytest.mark.usefixtures("folder")

LATE_IMPORT = """
class Mine:
    def choose(self, view, rng):
        import policy
        return policy.pick(view)
"""
POLICIES = {
    "old/policy.py": "def pick(view): return view.legal[0]",
    "new/policy.py": "def pick(view): return view.legal[-1]",
}
VERSIONS = {"old/bot.py": LATE_IMPORT, "new/bot.py": LATE_IMPORT, **POLICIES}
OLD, NEW = "old/bot.py:Mine", "new/bot.py:Mine"
WEIGHTED = """
from pathlib import Path

class Mine:
    def choose(self, view, rng):
        with open(Path(__file__).with_name("calls.txt"), "a") as log:
            print("asked", file=log)
        return view.legal[int(Path(__file__).with_name(%s).read_text())]
"""
NAMED, COMPUTED = WEIGHTED % "'weights.txt'", WEIGHTED % "'.'.join(['weights', 'txt'])"


def assert_each_played_its_own(record):
    """The old bot takes the first legal command, and the new one the last."""
    game = fourcures.Game.from_record(record, 0)
    for move in record["moves"]:
        bot, legal = record["options"]["seats"][move["seat"]]["bot"], game.legal(move["seat"])
        game.play(move["seat"], legal[0 if bot.startswith("old") else -1])
    assert game.record() == record


def test_two_versions_import_their_own_policy_alone_and_in_one_team():
    write(VERSIONS)
    tournament(OLD, NEW, "--cross-play", "--games", "2", "--out", "out")
    games = lines(Path("out"))
    assert len(games) == 6
    for game in games:
        assert_each_played_its_own(game["record"])


def test_so_they_do_in_play_and_in_python():
    write(VERSIONS)
    path = sys.path.copy()
    assert_each_played_its_own(fourcures.play([OLD, NEW], seed=1).record())
    assert (sys.path, "policy" in sys.modules) == (path, False)
    assert CliRunner().invoke(main, ["play", OLD, NEW, "--record", "game.json"]).exit_code == 0
    assert_each_played_its_own(json.loads(Path("game.json").read_text()))


STANDARD_LIBRARY = """
import concurrent.futures, importlib, importlib.resources, multiprocessing, os, pickle, signal, sys
import queue  # The one beside this file.

os.chdir(os.path.dirname(__file__))
signal.signal(signal.SIGALRM, signal.SIG_IGN)

class Saved:
    pass

def place():
    return importlib.import_module("policy").PLACE

class Mine:
    def __init__(self):
        assert len(sys.argv) == 1 and queue.MINE
        assert type(pickle.loads(b"c__main__\\nSaved\\n)R.")) is Saved
        assert pickle.loads(pickle.dumps(place)) is place
        child = multiprocessing.get_context("spawn").Process(target=sys.exit, args=(7,))
        child.start()
        child.join()
        assert child.exitcode == 7

    def choose(self, view, rng):
        assert place() == int(open("place.txt").read())
        return view.legal[place()]
"""


def test_a_file_behaves_as_in_a_program_of_its_own():
    for version, place in (("old", 0), ("new", -1)):
        files = {"bot.py": STANDARD_LIBRARY, "policy.py": f"PLACE = {place}"}
        files |= {"place.txt": str(place), "queue.py": "MINE = True"}
        write({f"{version}/{name}": text for name, text in files.items()})
    tournament(f"{OLD}+{NEW}", "--games", "1", "--out", "out")
    (game,) = lines(Path("out"))
    assert game["forfeit"] is None
    assert_each_played_its_own(game["record"])


def test_an_edit_to_what_a_bot_imports_or_reads_is_refused_by_name():
    write({"old/bot.py": LATE_IMPORT, **POLICIES, "new/bot.py": COMPUTED, "new/weights.txt": "-1"})
    write({"new/calls.txt": "an earlier log", "old/notes.txt": ""})
    command = [OLD, NEW, "--games", "2", "--no-sandbox", "--out", "out"]
    tournament(*command)
    assert list(read("out", "manifest")["bots"][1]["files"]) == ["calls.txt", "weights.txt"]
    write({"old/notes.txt": "no part of it", "new/calls.txt": "nor is its log"})
    assert "Resuming after 4 games" in tournament(*command)
    write({"new/weights.txt": "0", "old/policy.py": "def pick(view): return view.legal[1]"})
    shown = refusal(*command, "--move-seconds", "100")
    assert f"the bot {OLD} has changed, in old/policy.py" in shown
    assert f"the bot {NEW} has changed, in new/weights.txt" in shown


def described(*teams):
    return manifest(plan_from_json({"teams": teams, "games": 1, "seed": "s"}), "a" * 24)


@pytest.mark.parametrize(
    ("edit", "is_refused"),
    [
        ({"lib/policy.js": "// edited"}, True),
        ({"weights.json": "[2]"}, True),
        ({"book.txt": "another"}, True),
        ({"calls.txt": "one\ntwo\n"}, False),
        ({"unrelated.js": "// edited"}, False),
    ],
)
def test_a_programs_files_are_those_that_it_names(edit, is_refused):
    write({"bot.js": "require('./lib/policy'); log('calls.txt')", "unrelated.js": ""})
    write({"lib/policy.js": "read('../weights.json')", "weights.json": "[1]"})
    write({"calls.txt": "one\n", "book.txt": "first"})
    then = described(spec := "exec:sh bot.js --book=book.txt")
    write(edit)
    expected = [f"the bot {spec} has changed, in {name}" for name in edit if is_refused]
    assert list(changes(then, described(spec))) == expected


def with_weights(source, **folders):
    for name, place in folders.items():
        write({f"{name}/bot.py": source, f"{name}/weights.txt": str(place)})


def test_a_worker_tells_copies_apart_by_their_weights_or_refuses():
    with_weights(NAMED, old=0, new=-1, a=-1, b=0)
    found = allowed_copies(described(OLD, NEW), ["a/bot.py:Mine", "b/bot.py:Mine"])
    assert (found[OLD].spec, found[NEW].spec) == ("b/bot.py:Mine", "a/bot.py:Mine")
    with pytest.raises(BotLoadError, match="cannot be told to be either"):
        allowed_copies(described(OLD, NEW), ["a/bot.py:Mine"])
    with_weights(COMPUTED, old=0, new=-1, a=-1, b=0)
    found = allowed_copies(described(OLD, NEW), [NEW, OLD])
    assert (found[OLD].spec, found[NEW].spec) == (OLD, NEW)
    with pytest.raises(BotLoadError, match=r"could be a/bot\.py:Mine or b/bot\.py:Mine"):
        allowed_copies(described(OLD, NEW), ["a/bot.py:Mine", "b/bot.py:Mine"])


def test_a_worker_whose_copy_reads_other_weights_stores_no_game(service):
    with_weights(NAMED, old=0, a=-1)
    index = TournamentIndex(service.redis, service.keys)
    started = index.start(Started(described(OLD), 1))
    with closing(Runner()) as runner, pytest.raises(BotLoadError, match=r"read a weights\.txt"):
        bots = allowed_copies(started.manifest, ["a/bot.py:Mine"])
        BatchWorker(service.servers, started, bots, runner, threading.Event()).work(60)
    assert list(index.log(started.id).spans(0)) == []
