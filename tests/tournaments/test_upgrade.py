"""Folders that release 0.1.0 wrote. If this fails, mend the code, never the fixture.

Each archive has a `finished` and a `half` (stopped midway) of its command below. One has a built-in
bot that has since changed; the other has only `random` and a user's bot.
"""

import json
import shutil
import tarfile
from pathlib import Path

import pytest
from click.testing import CliRunner

import fourcures
from fourcures.cli import main
from fourcures_bots.errors import BotLoadError
from fourcures_bots.running.fingerprints import identity
from fourcures_tournaments.running.local_bots import allowed_copies
from fourcures_tournaments.schedule.manifest import manifest, upgrades
from fourcures_tournaments.schedule.options import plan_from_json

FIXTURES = Path(__file__).parents[1] / "formats/0.1.0"
BUILT_IN, USERS = "tournament_folders", "tournament_folders_users_bots"
COMMANDS = {
    BUILT_IN: "mine.py:Mine heuristic random --games 6 --players 2,4 --epidemics 4,5",
    USERS: "mine.py:Mine random --games 8 --players 2,4 --hands open,private",
}


@pytest.fixture
def unpack(folder):
    """Unpacks an archive, and gives a function that runs its command on one of its folders."""

    def unpack(name):
        with tarfile.open(FIXTURES / f"{name}.tar.xz") as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(folder)

        def run(out, *more, status=0):
            command = f"tournament {COMMANDS[name]} --move-seconds 100 --workers 1 --out {out}"
            result = CliRunner().invoke(main, [*command.split(), *more], catch_exceptions=False)
            assert result.exit_code == status, result.output
            return " ".join(result.output.split())

        return run

    return unpack


def games(out):
    return [json.loads(line) for line in Path(out, "games.jsonl").read_text().splitlines()]


def read(out, name):
    return json.loads(Path(out, f"{name}.json").read_text())


def test_a_half_played_folder_resumes_to_the_releases_own_results(unpack):
    run = unpack(USERS)
    before, manifest = games("half"), read("half", "manifest")
    assert "Resuming after" in run("half")
    after = games("half")
    assert 0 < len(before) < len(after)
    assert after[: len(before)] == before
    assert [g["record"]["moves"] for g in after] == [
        g["record"]["moves"] for g in games("finished")
    ]
    for game in after[-8:]:
        is_silent = game["record"]["options"].get("talk") == "none"
        assert is_silent == (game["hands"] == "private")
    assert Path("half/standings.csv").read_text() == Path("finished/standings.csv").read_text()
    assert read("half", "manifest")["options"] == manifest["options"]


@pytest.mark.parametrize("archive", COMMANDS)
def test_a_finished_folder_opens(unpack, archive):
    run = unpack(archive)
    before, standings = games("finished"), read("finished", "standings")
    for name in ("games.jsonl", "standings.json", "report.html"):
        Path("finished", name).unlink()
    assert standings["verdict"] in run("finished")
    assert games("finished") == before
    assert read("finished", "standings").items() >= standings.items()
    assert Path("finished/report.html").exists()


def test_a_bot_that_plays_differently_is_not_mixed_in(unpack):
    run = unpack(BUILT_IN)
    before = games("half")
    assert "cannot be played on: the built-in bot heuristic has changed" in run("half", status=1)
    assert games("half") == before
    assert read("half", "standings")["games"] == len(before)


def test_nor_are_other_rules(unpack):
    run = unpack(USERS)
    before = games("half")
    Path("half/manifest.json").write_text(json.dumps(read("half", "manifest") | {"version": "0.0"}))
    assert "fourcures was version 0.0" in run("half", status=1)
    assert games("half")[: len(before)] == before
    assert len(games("half")) < len(games("finished"))


def test_results_that_cannot_be_made_again_are_left_alone(unpack):
    run = unpack(BUILT_IN)
    before = games("finished")
    shutil.rmtree("finished/store")
    assert "cannot be played on" in run("finished", status=1)
    assert games("finished") == before


def test_a_worker_plays_on_only_with_bots_that_play_as_they_did(unpack):
    unpack(USERS)
    found = allowed_copies(read("half", "manifest"), ["mine.py:Mine"])
    assert found["random"].identity == identity("random")
    unpack(BUILT_IN)
    with pytest.raises(BotLoadError, match="heuristic is not the one installed here"):
        allowed_copies(read("half", "manifest"), ["mine.py:Mine"])


def test_random_plays_as_it_did_in_the_file_that_had_another_hash(unpack):
    unpack(BUILT_IN)
    played = [game for game in games("finished") if game["team"] == "random"]
    assert played
    for game in played:
        options = {name: game[name] for name in ("epidemics", "hands")}
        options["talk"] = "free" if game["hands"] == "open" else "none"
        seed = game["record"]["options"]["seed"]
        today = fourcures.play(["random"] * game["players"], seed=seed, **options)
        assert today.record()["moves"] == game["record"]["moves"]


@pytest.mark.parametrize(("talk", "stops"), [("free", True), ("open_hands", False)])
def test_hands_that_were_hidden_are_not_shown_halfway(talk, stops):
    plan = plan_from_json({"teams": ["random"], "games": 1, "epidemics": 5, "talk": talk})
    today = manifest(plan, "a" * 24)
    earlier = {name: today[name] for name in today.keys() - {"libraries"}} | {"version": "0.2.0"}
    assert list(upgrades(earlier, today)) == ["bots now show their hands"] * stops
    assert not list(upgrades(today, today))


def test_a_folder_grows_with_the_talk_that_it_was_played_with(unpack):
    run = unpack(USERS)
    run("finished", "--games", "9")
    for game in games("finished")[-8:]:
        assert (game["deal"], game["talk"]) == (8, "free" if game["hands"] == "open" else "none")
    assert 'talk was ["open_hands"]' in run("finished", "--games", "9", "--talk=free", status=1)
