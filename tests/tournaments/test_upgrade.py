"""Folders that release 0.1.0 wrote. If this fails, mend the code, never the fixture.

`finished` and `half` (killed after two deals of six) are of the command below. `planners` has one
game of each planner.
"""

import json
import shutil
import signal
import tarfile
from pathlib import Path

import pytest
from click.testing import CliRunner

import fourcures
from fourcures.cli import main
from fourcures_bots.errors import BotLoadError
from fourcures_bots.loading import identity
from fourcures_tournaments.jobs.tournament_worker import entrants
from fourcures_tournaments.schedule import releases
from fourcures_tournaments.store.events import Started

FIXTURE = Path(__file__).parents[1] / "formats/0.1.0/tournament_folders.tar.xz"
COMMAND = "tournament mine.py:Mine heuristic random --games 6 --players 2,4 --epidemics 4,5"
COMMAND += " --move-seconds 100 --workers 1"


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    with tarfile.open(FIXTURE) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FOURCURES_REDIS", raising=False)
    handler = signal.getsignal(signal.SIGTERM)
    yield
    signal.signal(signal.SIGTERM, handler)


@pytest.fixture
def improved(monkeypatch):
    """As if every built-in bot played differently by now."""
    monkeypatch.setattr(releases, "SAME_PLAY", set())


def run(out, status=0):
    result = CliRunner().invoke(main, [*COMMAND.split(), "--out", out], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return " ".join(result.output.split())


def games(out):
    return [json.loads(line) for line in Path(out, "games.jsonl").read_text().splitlines()]


def read(out, name):
    return json.loads(Path(out, f"{name}.json").read_text())


def test_a_half_played_folder_resumes_to_the_releases_own_results():
    before, manifest = games("half"), read("half", "manifest")
    shown = run("half")
    assert "Resuming after" in shown
    assert "began with an earlier heuristic" in shown
    after = games("half")
    assert len(before) == 24
    assert after[:24] == before
    assert [g["record"]["moves"] for g in after] == [
        g["record"]["moves"] for g in games("finished")
    ]
    assert read("half", "standings")["verdict"] == read("finished", "standings")["verdict"]
    assert read("half", "manifest") == manifest


@pytest.mark.parametrize("bots_improved", [False, True])
def test_a_finished_folder_opens(bots_improved, request):
    if bots_improved:
        request.getfixturevalue("improved")
    before, standings = games("finished"), read("finished", "standings")
    for name in ("games.jsonl", "standings.json", "report.html"):
        Path("finished", name).unlink()
    assert "heuristic is better than every other team" in run("finished")
    assert (games("finished"), read("finished", "standings")) == (before, standings)
    assert Path("finished/report.html").exists()


@pytest.mark.usefixtures("improved")
def test_a_bot_that_plays_differently_is_not_mixed_in():
    before = games("half")
    assert "cannot be played on: the built-in bot heuristic has changed" in run("half", status=1)
    assert games("half") == before
    assert read("half", "standings")["games"] == len(before)


def test_nor_are_other_rules():
    Path("half/manifest.json").write_text(json.dumps(read("half", "manifest") | {"version": "0.0"}))
    assert "fourcures was version 0.0" in run("half", status=1)
    assert len(games("half")) == 24


@pytest.mark.usefixtures("improved")
def test_results_that_cannot_be_made_again_are_left_alone():
    before = games("finished")
    shutil.rmtree("finished/store")
    assert "cannot be played on" in run("finished", status=1)
    assert games("finished") == before


def test_a_worker_plays_on_only_with_bots_that_play_as_they_did(request):
    manifest = read("half", "manifest")
    started, allowed = Started(manifest, 0), {identity("mine.py:Mine"): "mine.py:Mine"}
    assert entrants(started, allowed)["heuristic"].identity == identity("heuristic")
    request.getfixturevalue("improved")
    with pytest.raises(BotLoadError, match="heuristic is not the one installed here"):
        entrants(started, allowed)


@pytest.mark.parametrize(("bot", "sha256"), sorted(releases.SAME_PLAY))
def test_a_bot_listed_as_playing_the_same_does(bot, sha256):
    out = "planners" if bot.startswith("planner") else "finished"
    assert (bot, sha256) in {(e["bot"], e["sha256"]) for e in read(out, "manifest")["bots"]}
    played = [game for game in games(out) if game["team"] == bot]
    assert played
    for game in played:
        options = {name: game[name] for name in ("epidemics", "hands")}
        seed = game["record"]["options"]["seed"]
        today = fourcures.play([bot] * game["players"], seed=seed, **options)
        assert today.record()["moves"] == game["record"]["moves"], f"take {bot} off SAME_PLAY"
