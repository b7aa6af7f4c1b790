"""The client against a real service."""

import re
from pathlib import Path
from random import Random

import pytest

from fourcures import ApiError, Client, View, commands
from fourcures_bots.heuristic import Heuristic
from tests.support.cutting_proxy import CuttingProxy

POSITION = {"seats": [{"role": "medic"}, {"role": "scientist"}], "player_deck": ["lima", "paris"]}


@pytest.fixture
def client(service_url):
    with Client(service_url) as client:
        yield client


def two_people(client, **options):
    host = client.create(position=POSITION, **options)
    return host, client.join(host.link, name="Ada"), client.join(host.id)


def test_the_docs_example_plays_a_whole_game(service_url, capsys):
    page = (Path(__file__).parents[2] / "docs/python.md").read_text()
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example.replace("http://127.0.0.1:8000", service_url), {})
    assert capsys.readouterr().out.split()[-1] in ("won", "lost")


def test_views_are_typed_from_the_lobby_on(client):
    host = client.create(position=POSITION, move_seconds=600, listed=True)
    assert (host.view().status, host.view().occupants[0].open) == ("lobby", True)
    assert host.id in [game["id"] for game in client.lobby()]
    ada, _ = client.join(host.id, name="Ada"), client.join(host.id)
    view = ada.view()
    assert (view.you, view.occupants[0].name, view.is_your_decision) == (0, "Ada", True)
    assert view.deadline.tzinfo is not None
    assert commands.Drive("miami") in view.legal
    assert type(view.game_part()) is View
    assert client.game(host.link).view().legal == ()


def test_a_refusal_carries_its_status_code_and_sentence(client):
    _, ada, _ = two_people(client)
    with pytest.raises(ApiError, match="paris is not next to atlanta") as caught:
        ada.play({"type": "drive", "to": "paris"})
    assert (caught.value.status, caught.value.code) == (409, "not_adjacent")
    seen = ada.view().version
    ada.play(commands.Drive("miami"), seen)
    with pytest.raises(ApiError) as caught:
        ada.play(commands.EndActions(), seen)
    assert caught.value.code == "stale_version"


def test_the_tables_business(client):
    host, ada, _ = two_people(client)
    moved = ada.play(commands.Drive("miami"))
    assert ada.undo().seats[0].city == "atlanta"
    assert ada.view(at=moved.version).seats[0].city == "miami"
    ada.chat("hello")
    ada.set_preferences(0, windows="never")
    assert ada.set_bot(0, None).occupants[0].bot is None
    assert host.set_bot(1, "random").occupants[1].bot == "random"
    ada.play(commands.Drive("chicago"))
    assert ada.abandon().is_over
    kinds = [event["type"] for event in host.events()]
    assert {"chat_said", "preferences_set", "game_abandoned"} <= set(kinds)
    assert client.import_record(host.record()).view().seats[0].city == "chicago"
    assert client.fork(host.id, move=0).view().seats[0].city == "atlanta"
    assert client.request("GET", "/v1/bots")["bots"][0]["name"] == "planner-deep"


def test_lost_replies_lose_nothing_and_repeat_nothing(live_service):
    with CuttingProxy(live_service.port, b"POST ", every=2) as proxy:
        proxy.cutting, proxy.marked = True, 1
        with Client(f"http://127.0.0.1:{proxy.port}") as client:
            _, ada, second = two_people(client)
            ada.play(commands.Drive("miami"))
            view = ada.play(commands.Drive("bogota"))
            assert (second.view().you, view.actions_left, view.moves) == (1, 2, 2)
    assert proxy.cuts == 5


def test_a_stream_gives_every_event_once_and_ends_with_the_game(client):
    host = client.create(seats=[{}, {"bot": "heuristic"}], position=POSITION)
    seat = client.join(host.id)
    stream = host.stream()
    first = next(stream)
    for view in seat.decisions():
        seat.play(Heuristic().choose(view, Random(0)))
    assert [first, *stream] == list(host.events())
    assert list(host.stream(after=host.view().version)) == []


def test_a_turn_is_tried_and_then_played(client):
    _, ada, _ = two_people(client)
    way = [commands.Drive("miami"), {"type": "drive", "to": "bogota"}]
    tried = ada.play_turn(way, dry_run=True)
    assert (tried.applied, tried.final, tried.view.seats[0].city) == (2, None, "bogota")
    assert (ada.view().seats[0].city, ada.view().why_no_undo) == ("atlanta", "nothing_to_undo")
    assert ada.play_turn(way).events == tuple(ada.events(after=tried.events[0]["version"] - 1))
    with pytest.raises(ApiError) as refusal:
        ada.play_turn([commands.Drive("lima"), commands.Drive("paris")])
    assert refusal.value.problem["index"] == 1


def test_a_seat_is_left_and_a_finished_game_revealed(client):
    host, ada, _ = two_people(client, hands="private", move_seconds=600)
    assert 0 < (ada.view().deadline - client.time()).total_seconds() <= 600
    ada.leave(0)
    assert (ada.view().you, ada.view().occupants[0].open) == (None, True)
    host.abandon()
    assert (ada.view().seats[1].hand, ada.view(reveal=True).seats[1].hand) == (None, ())
    (start,) = (event for event in ada.events(reveal=True) if event["type"] == "game_started")
    assert start["seats"][1]["hand"] == []
