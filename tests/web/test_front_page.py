"""The front page: one's own games, open tables, and records that cannot be opened."""

import json
import re

import pytest
from playwright.sync_api import expect

from fourcures import Game
from tests.support.api import Api
from tests.web.front_pages import assert_nothing_is_clipped, choose_language

OWN = "[data-key=your_games] .line"


def remember(visitor, games):
    """Opens the front page as the host of these games, of which the last was visited last."""
    keys = {g["id"]: {"host": g["host_token"], "visited": n} for n, g in enumerate(games)}
    visitor.page.goto(f"{visitor.url}/static/icon.svg")
    visitor.page.evaluate("k => localStorage.setItem('fourcures.v1.games', k)", json.dumps(keys))
    visitor.page.goto(visitor.url)


def record(**changes):
    return Game(seed="web").record() | changes


def test_no_number_of_finished_games_hides_an_unfinished_one(visitor):
    unfinished = visitor.api("POST", "/v1/games", {})
    finished = [visitor.api("POST", "/v1/records", record(status="abandoned")) for _ in range(7)]
    remember(visitor, [unfinished, *finished])
    lines = visitor.page.locator(OWN)
    expect(lines.first).to_have_attribute("href", f"/games/{unfinished['id']}")
    expect(lines).to_have_count(6)
    visitor.press("more", "[data-key=your_games]")
    expect(lines).to_have_count(8)


def test_the_host_removes_a_game_but_not_in_one_click(visitor):
    game = visitor.api("POST", "/v1/games", {})
    remember(visitor, [game])
    visitor.press("remove")
    visitor.press("no")
    assert visitor.api("GET", f"/v1/games/{game['id']}")["status"] == "lobby"
    visitor.press("remove")
    visitor.press("yes")
    expect(visitor.page.locator(OWN)).to_have_count(0)
    Api(visitor.url).get(f"/v1/games/{game['id']}").refused(404, "no_such_game")


def test_open_tables_are_filtered(visitor):
    rare = {"seats": [{}] * 4, "epidemics": 6, "move_seconds": 600, "listed": True}
    games = [visitor.api("POST", "/v1/games", rare | {"hands": h}) for h in ("open", "private")]
    page = visitor.page
    page.goto(visitor.url)
    page.click("[data-key=filter] summary")
    wanted = {"open_seats": "3", "players": "4", "epidemics": "6", "clock": "true", "hands": "open"}
    for name, value in wanted.items():
        page.select_option(f"[data-key=filter] [name={name}]", value)
    lines = page.locator("[data-key=open_tables] .line")
    expect(lines).to_have_count(1)
    expect(lines).to_have_attribute("href", f"/games/{games[0]['id']}")


def drive(to, seat):
    return {"seat": seat, "command": {"type": "drive", "to": to}}


@pytest.fixture(scope="module")
def damaged():
    """Files, each with what the page says of it in English."""
    seat = Game(seed="web").view(0).active
    there_and_back = [drive("miami", seat), drive("atlanta", seat)]
    whole = json.dumps(record(), indent=1)
    options = record()["options"]
    return {
        "": "The file is empty.",
        "Dear diary": "It is not a game’s record.",
        whole.replace(",", "", 1): "It is damaged or cut short at line 3, character 2:",
        f"{json.dumps(record())}\n" * 2: "It holds several games",
        json.dumps(record(moves=there_and_back * 15_000)): "far larger than any game’s record",
        json.dumps(record(format=3)): "a later version",
        json.dumps(record(status="won")): "Moves may be missing.",
        json.dumps(record(options=options | {"epidemics": 12})): (
            "The game’s options: “epidemics” is 12, but must be a number from 4 to"
        ),
        json.dumps(record(options=options | {"seats": [{}, {"role": "medik"}]})): (
            "Seat 2: The game knows no 'medik' there. Should it be 'medic'?"
        ),
        json.dumps(record(moves=[*there_and_back, drive("paris", seat)])): (
            f"Move 3: The rules do not allow “Drive or ferry” (Seat {seat + 1}). Paris is not next"
        ),
        json.dumps(record(moves=[drive("miami", 2)])): "(Seat 3). This game has no such seat.",
        json.dumps(record(moves=[{"seat": 0}] * 9)): (
            "Move 3: Something is missing under “command”.There are more faults after these."
        ),
    }


def open_file(visitor, name, text):
    file = {"name": name, "mimeType": "application/json", "buffer": text.encode()}
    visitor.page.set_input_files("[type=file]", file)
    visitor.sees(name, ".refusal")
    return visitor.page.locator(".refusal").text_content()


def test_a_damaged_record_is_refused_in_a_players_words_and_language(visitor, damaged):
    visitor.page.goto(visitor.url)
    for number, (text, told) in enumerate(damaged.items()):
        assert told in open_file(visitor, f"{number}.json", text)
    twins = json.dumps(record(options={"seed": "web", "seats": [{"role": "medic"}] * 2}))
    assert re.search("(?i)options: .*medic is there twice", open_file(visitor, "twins.json", twins))
    choose_language(visitor.page, "ru")
    for number, text in enumerate(damaged):
        unquoted = re.sub(
            r"«\w+»|'\w+'|\d+\.json|Four Cures", "", open_file(visitor, f"0{number}.json", text)
        )
        assert not re.search("[a-z{]", unquoted), unquoted


def test_nothing_is_clipped_in_any_language(visitor):
    seats = [{"bot": "heuristic", "name": "W" * 60}, {}]
    remember(visitor, [visitor.api("POST", "/v1/games", {"seats": seats, "listed": True})])
    page = visitor.page
    page.wait_for_selector("[data-key=filter]")
    visitor.press("remove")
    open_file(visitor, "a_long_name_" * 8, "{")
    assert_nothing_is_clipped(page)
