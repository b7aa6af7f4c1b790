import json
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

import fourcures
from fourcures.cli import main
from tests.support.services import FOURCURES

POSITION = {
    "seats": [
        {"role": "scientist", "city": "sao_paulo", "hand": ["st_petersburg", "one_quiet_night"]},
        {"role": "quarantine_specialist", "city": "ho_chi_minh_city"},
    ],
    "cubes": {"new_york": {"blue": 2}},
    "diseases": {"red": "cured"},
    "player_deck": ["lima", "epidemic", "..."],
    "epidemics_left": 0,
}
AS_TYPED = """{"Seats": [
  {"ROLE": "Scientist", "City": "São Paulo", "hand": ["St. Petersburg", "One Quiet Night"]},
  {"role": "Quarantine Specialist", "city": " HO CHI MINH CITY "}],
 "cubes": {"NewYork": {"Blue": 2}}, "diseases": {"RED": "Cured"},
 "Player Deck": ["Lima", "EPIDEMIC", "…"], "Epidemics Left": 0}
""".replace("\n", "\r\n")


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command, *more, **details):
    return CliRunner().invoke(main, [*command.split(), *more], catch_exceptions=False, **details)


def test_a_game_is_narrated_recorded_and_replayed_word_for_word():
    played = run("play heuristic random --seed 7 --epidemics 5 --record game.json")
    assert played.exit_code == 0
    record = json.loads(Path("game.json").read_text())
    assert record == fourcures.play(["heuristic", "random"], seed=7, epidemics=5).record()
    assert played.stdout.startswith("Seed 7: 5 epidemics, private hands.\nSeat 0: ")
    assert f"Result: {record['status']}" in played.stdout.splitlines()[-1]
    assert run("replay game.json").stdout == played.stdout
    assert run("replay -", input=json.dumps(record)).stdout == played.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32-be", "cp1252"])
def test_a_position_is_read_as_people_save_it(encoding):
    Path("plain.json").write_text(json.dumps(POSITION))
    Path("typed.json").write_bytes(AS_TYPED.encode(encoding))
    plain = run("play random random --seed 1 --position plain.json").stdout
    assert "Scientist (random), in São Paulo, holds One Quiet Night, St. Petersburg." in plain
    assert run("play random random --seed 1 --position typed.json").stdout == plain


def test_a_records_ids_may_have_any_case_while_its_seed_and_names_stay_as_they_are():
    seats = [{"name": "NEW YORK"}, {}]
    record = fourcures.play(["random"] * 2, seed="SÃO PAULO", seats=seats).record()
    shouted = json.dumps(record, ensure_ascii=False).upper().replace("NULL", "null")
    Path("game.json").write_text(shouted, encoding="utf-16")
    replayed = run("replay game.json")
    assert replayed.exit_code == 0
    assert "Seed SÃO PAULO:" in replayed.stdout
    assert "(NEW YORK)" in replayed.stdout


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"null", "expected a JSON object"),
        (b"[]", "expected a JSON object"),
        (b'{"seats": [', "line 1, column 12: it ends too soon"),
        (b'{"seats": [],\n}', "remove the comma"),
        ("{“seats”: []}".encode(), "straight double quotes"),
        (b'{"Seats": [], "seats": []}', "'seats' twice"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "number that is too long"),
        (b"\xff\xfe{", "is not Unicode"),
        (b"\x89PNG\r\n\x1a\x81\x8d", "is not text"),
    ],
    ids=lambda value: repr(value)[:20],
)
@pytest.mark.parametrize("command", ["replay", "play random random --position"])
def test_a_bad_file_is_refused_with_the_cause(command, content, cause):
    Path("bad.json").write_bytes(content)
    result = run(command, "bad.json")
    assert result.exit_code == 1
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play random", "takes 2 to 4"),
        ("play random heurstic", "did you mean heuristic?"),
        ("play random random --epidemics 3", "4<=x<=7"),
        ("play random random --move-seconds nan", "not a time"),
        ("play random random --record gone/game.json", "there is no folder gone"),
        ("play random random --position p.json --record p.json", "p.json is the position"),
        ("play random random random --position p.json", "3 bots for 2 seats"),
        ("play random random --position typo.json", "'Sao Polo' is not a city; did you mean sao_"),
        ("replay gone.json", "cannot read gone.json: no such file"),
        ("replay p.json", "use fourcures play --position"),
        ("play random random --position r.json", "is a record, not a position"),
        ("play random random --record=", "needs the name of a file"),
        ("replay .", "is a directory"),
        ("replay p.json --line 2", "has no line 2"),
    ],
)
def test_a_bad_command_is_refused_before_any_game(command, cause):
    Path("p.json").write_text(json.dumps(POSITION))
    Path("r.json").write_text(json.dumps(fourcures.Game().record()))
    Path("typo.json").write_text(json.dumps(POSITION).replace("sao_paulo", "Sao Polo"))
    result = run(command)
    assert (result.exit_code != 0, result.stdout) == (True, "")
    assert cause in result.stderr


def test_a_bad_record_is_refused_with_the_moves_number():
    record = fourcures.play(["random"] * 2, seed=1).record()
    record["moves"][2]["command"] = {"type": "store_event", "card": "airlift"}
    result = run("replay -", input=json.dumps(record))
    assert result.exit_code == 1
    assert "move 3 (store_event" in result.stderr


def test_a_tournaments_game_is_picked_by_its_line():
    records = [fourcures.play(["random"] * 2, seed=seed).record() for seed in ("a", "b")]
    records[1] |= {"moves": records[1]["moves"][:5], "status": "abandoned", "loss": None}
    lines = [json.dumps({"team": "random", "record": record}) for record in records]
    Path("games.jsonl").write_text("\n".join(lines))
    assert "add --line N" in run("replay games.jsonl").stderr
    second = run("replay games.jsonl --line 2").stdout
    assert second.startswith("Seed b:")
    assert "Result: abandoned" in second


def test_a_bots_output_and_faults_go_to_stderr_as_text():
    Path("loud.py").write_text(
        "class Loud:\n"
        "    def choose(self, view, rng):\n"
        "        print('thinking')\n"
        "        raise ValueError('\\x1b[2J[bold]')\n"
    )
    result = run("play loud.py:Loud random --seed", "\u202eseed", color=True)
    assert result.exit_code == 0
    assert "thinking" in result.stderr
    assert "thinking" not in result.stdout
    assert r"raised ValueError: \x1b[2J[bold]" in result.stderr
    assert "\x1b[2J" not in result.output
    assert r"Seed \u202eseed" in result.stdout


def test_the_record_is_written_though_nobody_reads_the_narration():
    argv = [*FOURCURES, "play", "random", "random", "--record", "game.json"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""
    assert json.loads(Path("game.json").read_text())["status"] == "lost"


def test_board_prints_the_map():
    cities = json.loads(run("board").stdout)["cities"]
    assert (len(cities), sum(len(city["links"]) for city in cities)) == (48, 2 * 93)
