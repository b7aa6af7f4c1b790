"""A person at the terminal."""

import json
import subprocess

import pytest
from click.testing import CliRunner

from fourcures import BOARD, Client, Game
from fourcures import commands as c
from fourcures.cli import main
from fourcures_engine.wire.typed import completions, parse
from tests.support.services import FOURCURES

BLUE = ["chicago", "essen", "london", "madrid", "new_york"]
SEATS = [{"role": "medic", "hand": [*BLUE, "airlift"]}, {"role": "scientist", "hand": ["osaka"]}]
POSITION = {"seats": SEATS, "cubes": {"atlanta": {"red": 1}}}
LEGAL = Game(position=POSITION).legal(0)


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("Direct flight New York", c.DirectFlight("new_york")),
        ("treat", c.Treat("red")),
        ("cure", c.Cure("blue", BLUE)),
        ("airlift são paulo 1", c.Airlift(1, "sao_paulo")),
        ("drive paris", c.Drive("paris")),
        ("pass turn_end", c.Pass("turn_end")),
        ("say meet 1 tokyo", c.Say("meet", teammate=1, city="tokyo")),
        ("say holding essen, london", c.Say("holding", cards=("essen", "london"))),
        ('{"type": "drive", "to": "miami"}', c.Drive("miami")),
    ],
)
def test_a_line_is_read_as_a_person_types_it(line, command):
    assert parse(line, LEGAL) == command


def test_completion_offers_what_could_follow():
    assert completions("drive ", LEGAL) == {"chicago", "miami", "washington"}
    assert completions("cure blue essen chicago ", LEGAL) == {"london", "madrid", "new_york"}


def play(tmp_path, arguments, lines):
    record = tmp_path / "game.json"
    result = CliRunner().invoke(
        main,
        ["play", *arguments, "--record", str(record)],
        "\n".join(lines),
        catch_exceptions=False,
    )
    assert result.exit_code == 0
    return result.stdout, json.loads(record.read_text())


def test_moves_undo_and_refusals_beside_a_bot_with_nothing_secret_told(tmp_path):
    (tmp_path / "p.json").write_text(json.dumps(POSITION))
    arguments = ["human", "random", "--position", str(tmp_path / "p.json"), "--seed", "s3cret"]
    lines = ["undo", "drive paris", "drive miami", "undo", "treat", "quit"]
    out, record = play(tmp_path, [*arguments, "--hands", "private", "--talk", "none"], lines)
    assert [move["command"] for move in record["moves"]] == [{"type": "treat", "color": "red"}]
    assert "No: paris is not next to atlanta" in out
    assert "No: only the active seat can undo" in out
    assert "s3cret" not in out
    assert "osaka" not in out.lower()


def test_a_whole_solo_game_with_a_hint(tmp_path):
    lines = [
        "hint",
        *["end_actions", "", *(f"discard {city}" for city in sorted(BOARD.cities))] * 60,
    ]
    out, record = play(tmp_path, ["human", "--mode", "solo", "--seed", "7"], lines)
    assert "Hint: " in out
    assert "The CDC has its action." in out
    assert (record["options"]["mode"], record["status"]) == ("solo", "lost")


def test_a_person_joins_a_hosted_game(service_url):
    with Client(service_url) as client:
        host = client.create(position=POSITION, seats=[{}, {"bot": "random"}])
        lines = "drive paris\ndrive miami\nundo\ndrive chicago\nquit\n"
        joined = subprocess.run(
            [*FOURCURES, "join", host.link, "--bot", "human"],
            input=lines,
            text=True,
            capture_output=True,
        )
        assert joined.returncode == 0, joined.stderr
        assert "No: paris is not next to atlanta" in joined.stdout
        assert (host.view().seats[0].city, host.view().actions_left) == ("chicago", 3)
