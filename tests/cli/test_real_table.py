"""Manual draws and saved games at the terminal."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import fourcures
from fourcures.cli import main

POSITION = {"seats": [{"role": "medic"}, {"role": "scientist"}], "outbreaks": 7}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command, *lines):
    typed = "".join(f"{line}\n" for line in lines)
    return CliRunner().invoke(main, command.split(), input=typed, catch_exceptions=False)


def moves(file):
    return json.loads(Path(file).read_text())["moves"]


def test_cards_are_typed_by_name_mended_and_saved_for_another_day():
    Path("p.json").write_text(json.dumps(POSITION | {"cubes": {"lima": {"yellow": 3}}}))
    lines = ["end_actions", "sa", "São Paulo", "NEW YORK", "lima", "undo", "tok", "quit"]
    first = run("play human random --draws manual --position p.json --record a.json", *lines)
    for told in ("could be san_francisco or", "too many outbreaks", "card Lima is taken back"):
        assert told in first.output
    second = run("play --resume a.json --record b.json", "osaka", "quit")
    assert "Osaka gets 1 red cube" in second.output and "Turn 2" in second.output
    assert moves("b.json")[:4] == moves("a.json")
    assert "Tokyo gets 1 red cube" in run("replay b.json").output


def test_a_saved_game_goes_on_as_it_would_have():
    whole = fourcures.play(["heuristic", "random"], seed=3).record()
    Path("whole.json").write_text(json.dumps(whole))
    assert run("play --resume whole.json --move 20 --record again.json").exit_code == 0
    assert json.loads(Path("again.json").read_text()) == whole
    run("play heuristic heuristic --resume whole.json --move 20 --reshuffle --record other.json")
    other = json.loads(Path("other.json").read_text())
    assert other["reshuffles"][0]["move"] == 20 and run("replay other.json").exit_code == 0
    assert {move.get("by") for move in other["moves"][:20] if move["seat"]} == {"random"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--resume a.json", "is over; go back with --move"),
        ("--resume a.json --move 0", "is not built in; name a BOT"),
        ("--resume a.json --move 9999", "has only"),
        ("random --resume a.json --move 0", "1 bots for the 2 seats"),
        ("--resume a.json --epidemics 5", "leave out --epidemics"),
        ("random random --reshuffle", "for use with --resume"),
        ("", "Name a BOT"),
    ],
)
def test_what_cannot_be_resumed_says_why(arguments, cause):
    record = fourcures.play(["random", "random"], seed=3).record()
    record["options"]["seats"][0]["bot"] = "exec:true"
    Path("a.json").write_text(json.dumps(record))
    result = run(f"play {arguments}")
    assert result.exit_code and cause in result.output
