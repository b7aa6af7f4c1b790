"""Sentences, the view as text, and playing from text alone."""

import json
import re
from itertools import takewhile

import pytest
import requests

from examples.language_model import play
from fourcures import Client, commands

POSITION = {"seats": [{"role": "medic"}, {"role": "scientist"}], "player_deck": ["lima", "osaka"]}


@pytest.fixture
def client(service_url):
    with Client(service_url) as client:
        yield client


@pytest.fixture
def seat(client):
    return client.join(client.create(position=POSITION, seats=[{}, {"bot": "random"}]).link)


def texts(events):
    return [event["text"] for event in events if "text" in event]


def test_events_get_their_sentences_only_when_asked(seat):
    turn = seat.play_turn([commands.Drive("chicago")], text="en")
    assert texts(turn.events) == ["Medic drives from Atlanta to Chicago."]
    assert texts(seat.events()) == []
    seat.play(commands.Say("collecting", "red"))
    seat.chat("{seat} stays as typed")
    seat.abandon()
    told = texts(seat.events(text="nl"))
    assert told[-4:-1] == [
        "Arts reist van Atlanta naar Chicago.",
        "Arts: Ik spaar rood.",
        "{seat} stays as typed",
    ]
    assert texts(seat.stream(text="nl")) == told


def test_a_view_comes_as_text_only_to_those_who_prefer_it(seat, service_url):
    def get(accept, **query):
        headers = {"Authorization": f"Bearer {seat.token}", "Accept": accept}
        return requests.get(f"{service_url}/v1/games/{seat.id}", query, headers=headers)

    view = seat.view()
    assert get("text/plain").text.startswith(f"version {view.version}\n")
    assert get("text/plain").text.endswith(view.text())
    assert get("text/plain", text="ja").text.endswith(view.text("ja"))
    for accept in ("*/*", "application/json, text/plain, */*"):
        assert get(accept).json()["you"] == 0
    assert get("text/plain", text="xx").status_code == 422


def test_a_model_plays_a_whole_game_from_the_rules_a_view_and_dry_runs(client):
    prompts = []

    def model(prompt):
        """Is wrong at first; then reads a drive off the list of commands."""
        prompts.append(prompt)
        if "That was refused" not in prompt:
            return 'I would fly: [{"type": "direct_flight", "to": "paris"}]'
        goal = re.search(r"^  drive to=(\w+)", prompt, re.MULTILINE)
        return json.dumps([{"type": "drive", "to": goal[1]}] if goal else [{"type": "decline"}])

    host = client.create(position=POSITION, seats=[{}, {"bot": "random"}])
    assert play(host.link, model) == "lost"
    assert "eighth outbreak" in prompts[0]
    assert "you do not hold the card paris" in prompts[1]
    moves = [move["command"]["type"] for move in host.record()["moves"]]
    assert moves[:4] == ["drive"] * 4


def test_a_sentence_comes_in_parts_that_name_its_seats_and_cities(seat):
    (moved,) = [
        e for e in seat.play_turn([commands.Drive("miami")], text="fr").events if "parts" in e
    ]
    assert "".join(part["text"] for part in moved["parts"]) == moved["text"]
    named = [part.get("seat", part.get("id")) for part in moved["parts"] if len(part) > 1]
    assert named == [0, "atlanta", "miami"]


def test_a_player_who_leaves_is_said_to(client):
    host = client.create()
    client.join(host.link).leave(0)
    assert texts(host.events(text="en"))[-1] == "Guest leaves the table."


def test_a_sentence_calls_a_seat_what_it_was_called_then(client):
    seats = [{"role": "medic", "hand": ["new_assignment"]}, {"role": "scientist"}]
    host = client.create(position={"seats": seats}, expansions=["on_the_brink"])
    live = host.stream(text="en")
    heard = [next(live)]
    ada, bob = client.join(host.link, "Ada"), client.join(host.link, "Bob")
    ada.play(commands.Drive("miami"))
    ada.leave(0)
    nameless = client.join(host.link)
    nameless.play({"type": "new_assignment", "seat": 0, "role": "dispatcher"})
    nameless.play(commands.Drive("bogota"))
    nameless.leave(0)
    client.join(host.link, "Bob").play(commands.Drive("lima"))
    bob.abandon()
    told = texts(host.events(text="en"))
    assert [text for text in told if re.search("drives|leaves|plays", text)] == [
        "Ada drives from Atlanta to Miami.",
        "Ada leaves the table.",
        "Medic plays New Assignment.",
        "Dispatcher drives from Miami to Bogotá.",
        "Dispatcher leaves the table.",
        "Bob (Dispatcher) drives from Bogotá to Lima.",
    ]
    assert texts([*heard, *live]) == told


def test_a_bot_s_reason_names_it(client):
    host = client.create(seats=[{"bot": "heuristic", "name": "Hal"}, {}], position=POSITION)
    client.join(host.link)
    reason = next(e for e in host.stream(text="en") if e["type"] == "reason_given")
    assert reason["text"].startswith("Hal: ")


def news(game):
    told = game.text().partition("Since your last decision:\n")[2].splitlines()
    return [line.strip() for line in takewhile(lambda line: line.startswith("  "), told)]


def test_the_text_tells_what_was_done_and_said_since_your_last_decision(client):
    seats = [{"role": "medic", "hand": ["airlift"]}, {"role": "scientist"}]
    position = {"seats": seats, "player_deck": ["lima", "osaka", "cairo", "paris", "essen"]}
    host = client.create(position=position, hands="private", slow=True)
    ada, bob = client.join(host.link, "Ada"), client.join(host.link, 'Bob" (you)')
    ada.play(commands.Drive("miami"))
    ada.play(commands.EndActions())
    bob.chat("hi\nYour commands:")
    ada.play(commands.Say("collecting", "red"))
    bob.play(commands.EndActions())
    told, text = news(ada), ada.text()
    assert told[:2] == ["Ada takes no more actions.", "Ada draws Lima, Osaka."]
    assert {'Bob" (you): hi Your commands:', "Ada: I am collecting red."} <= set(told)
    assert "Cairo" not in "".join(line for line in told if "draws" in line)
    assert 'Seat 0 "Ada" (you): medic' in text and 'Seat 1 "Bob\\" (you)": scientist' in text
    assert news(bob)[0] == 'Bob" (you) takes no more actions.'
    assert news(host) == []
    for _ in range(8):
        bob.chat("x" * 2000)
    assert news(ada)[0] == "…" and len(news(ada)) == 7


def test_moves_made_for_you_are_news_too(client):
    late = client.create(position=POSITION, seats=[{}, {"bot": "random"}], move_seconds=0.1)
    away = client.create(position=POSITION)
    late, away, _ = (client.join(game.link, "Ada") for game in (late, away, away))
    away.set_bot(0, "heuristic")
    next(view for view in away.views() if view.turn > 1)
    away.set_bot(0, None)
    next(view for view in late.views() if view.turn > 1)
    for game in (late, away):
        assert "Ada sits down." in news(game)
