import re
import subprocess

import pytest
from click.testing import CliRunner

from fourcures import Client, commands
from fourcures.cli import main
from tests.support.entrants import playing
from tests.support.services import FOURCURES, clean_environment
from tests.support.waiting import wait_until

SHORT_GAME = {
    "seats": [{"role": "medic"}, {"role": "scientist"}],
    "player_deck": ["lima", "paris", "cairo", "tokyo"],
}


def join(*arguments):
    return CliRunner().invoke(main, ["join", *arguments], catch_exceptions=False)


@pytest.fixture
def client(service_url):
    with Client(service_url) as client:
        yield client


def test_a_bot_joins_by_the_invitation_link_and_plays_to_the_end(client):
    host = client.create(seats=[{"bot": "random"}, {}], seed=1, epidemics=6)
    result = join(host.link, "--bot", "heuristic")
    view = host.view()
    assert (result.exit_code, view.is_over, view.occupants[1].name) == (0, True, "heuristic")
    assert f"Playing seat 1 of {host.link}" in result.stdout
    assert "Turn 2: " in result.stdout
    assert f"Result: {view.status}" in result.stdout


def test_mistakes_are_named_and_take_no_seat(client, service_url):
    host = client.create()
    for arguments, cause in [
        ([host.link, "--bot", "heurstic"], "did you mean heuristic?"),
        ([service_url, "--bot", "random"], "give its invitation link"),
        ([host.id, "--bot", "random"], "is not an address"),
        ([f"{service_url}/games/nothing", "--bot", "random"], "no game"),
        ([host.link, "--bot", "random", "--seat", "3"], "no seat 3"),
        ([host.link, "--bot", "random", "--token", host.token], "the host's token"),
        ([host.link, "--bot", "random", "--token", "wrong"], "token"),
    ]:
        result = join(*arguments)
        assert result.exit_code == 1
        assert cause in result.stderr
    assert all(seat.open for seat in host.view().occupants)


def test_it_rejoins_with_its_token_and_outlives_a_crash_of_the_service(start_service, tmp_path):
    service = start_service()
    log = tmp_path / "join.log"

    def start(*more):
        argv = [*FOURCURES, "join", person.link, "--bot", "heuristic", *more]
        with log.open("w") as out:
            return subprocess.Popen(argv, stdout=out, stderr=out, env=clean_environment())

    with Client(service.url) as client:
        person = client.join(client.create(position=SHORT_GAME).id)
        bot = start()
        try:
            token = wait_until(lambda: re.search(r"--token=\S+\n", log.read_text()), "the token")[0]
            bot.kill()
            bot.wait()
            bot = start(token.strip())
            wait_until(lambda: "Turn 1" in log.read_text(), "the bot to be back")
            service.kill()
            service.start()
            for _ in person.decisions():
                person.play(commands.EndActions())
            assert bot.wait(60) == 0
        finally:
            bot.kill()
            bot.wait()
        assert {move["seat"] for move in person.record()["moves"]} == {0, 1}
    assert "trying again" in log.read_text()
    assert log.read_text().count("Turn 1") == 1
    assert "Result: lost (cards)" in log.read_text()


TURNS = """
class Turns:
    def choose(self, view, rng):
        raise AssertionError("it gives whole turns")

    def choose_turn(self, view, rng):
        return [{"type": "drive", "to": to} for to in ("miami", %r)] + [{"type": "end_actions"}]
"""


@pytest.mark.parametrize(("second", "drives"), [("bogota", 2), ("paris", 0)])
def test_a_turn_is_played_whole_or_not_at_all(client, tmp_path, second, drives):
    (tmp_path / "turns.py").write_text(TURNS % second)
    position = SHORT_GAME | {"player_deck": ["lima"]}
    host = client.create(seats=[{}, {"bot": "random"}], position=position)
    result = join(host.link, "--bot", f"{tmp_path / 'turns.py'}:Turns")
    moves = [move["command"]["type"] for move in host.record()["moves"]]
    assert (result.exit_code, moves) == (0, ["drive"] * drives + ["end_actions"])
    assert ("illegal drive: paris is not next to miami" in result.stderr) == (not drives)


SHARES = """
from fourcures import commands

class Shares:
    def choose(self, view, rng):
        raise AssertionError("it gives whole turns")

    def choose_turn(self, view, rng):
        if view.actions_left < 4:
            return [commands.EndActions()]
        return [*map(commands.parse, ["give_card atlanta 1", "drive miami"]), commands.EndActions()]
"""


@pytest.mark.parametrize("way", ["join", "connect"])
def test_a_turn_goes_on_after_a_consent(client, tmp_path, way):
    (tmp_path / "shares.py").write_text(SHARES)
    seats = [{"role": "medic", "hand": ["atlanta"]}, {"role": "scientist"}]
    options, bot = {"position": {"seats": seats, "player_deck": []}}, f"{tmp_path}/shares.py:Shares"
    if way == "join":
        host = client.create(seats=[{}, {"bot": "heuristic"}], **options)
        assert join(host.link, "--bot", bot).exit_code == 0
    else:
        with playing(client.register("shares", public=True), bot):
            host = client.create(seats=[{"bot": "@shares"}, {"bot": "heuristic"}], **options)
            assert list(host.views())[-1].is_over
    moves = [move["command"]["type"] for move in host.record()["moves"]]
    assert moves == ["give_card", "accept", "drive", "end_actions"]
