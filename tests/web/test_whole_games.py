"""Whole games, by clicking, with the heuristic bot choosing the moves."""

import json
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from fourcures_bots.bot import without_says
from fourcures_bots.heuristic import Heuristic
from fourcures_engine.wire.commands import command_to_json
from fourcures_engine.wire.views import view_from_json


def play_to_the_end(*visitors, idle_from_turn=99):
    tokens = [visitor.token() for visitor in visitors]
    while (view := visitors[0].caught_up())["status"] == "playing":
        seat = view["waiting_for"][0]
        visitor = visitors[seat]
        if seat:
            visitor.caught_up()
        expect(visitor.page.locator(".table")).to_have_attribute("data-state", "deciding")
        if view["turn"] >= idle_from_turn and view["phase"] == "actions":
            visitor.play({"type": "end_actions"})
        else:
            seen = view_from_json(visitor.view(tokens[seat]))
            visitor.play(command_to_json(Heuristic().choose(without_says(seen), Random(0))))
    return view


def test_one_click_on_the_front_page_seats_me_beside_two_of_the_first_bot(visitor):
    # The game is made with the heuristic instead, so that no worker has to compile the planner.
    asked = []

    def with_heuristics(route):
        asked.append(route.request.post_data_json)
        route.continue_(post_data=route.request.post_data.replace(f'"{first}"', '"heuristic"'))

    first = visitor.api("GET", "/v1/bots")["bots"][0]["name"]
    visitor.page.goto(visitor.url)
    visitor.page.wait_for_selector(".start")
    visitor.page.route(
        "**/v1/games",
        lambda route: (
            with_heuristics(route) if route.request.method == "POST" else route.continue_()
        ),
    )
    visitor.press("start")
    visitor.page.wait_for_selector(".table[data-state=deciding]")
    assert [seat["bot"] for seat in asked[0]["seats"]] == [None, first, first]
    assert visitor.view()["seats"][0]["preferences"]["windows"] == "key"


@pytest.mark.parametrize("idle_from_turn", [4, pytest.param(99, marks=pytest.mark.long)])
def test_a_game_with_two_bots_is_played_replayed_saved_and_played_on(
    visitor, new_visitor, idle_from_turn
):
    page, addresses = visitor.page, visitor.note_addresses()
    visitor.start(["bot:heuristic", "bot:heuristic"])
    end = play_to_the_end(visitor, idle_from_turn=idle_from_turn)
    result = {"won": "Victory!", "lost": "Defeat"}[end["status"]]
    visitor.sees(result, ".dock")
    visitor.sees(f"Turn {end['turn']}:", "#panel-log")
    assert not any(visitor.token() in address for address in addresses)
    assert all(address.startswith(visitor.url) for address in addresses)

    with page.expect_download() as download:
        visitor.press("download")
    record = Path(download.value.path()).read_text()
    assert json.loads(record) == visitor.api("GET", f"{visitor.game}/record")

    stranger = new_visitor()
    stranger.page.goto(stranger.url)
    saved_by_notepad = {"name": "game.json", "mimeType": "", "buffer": record.encode("utf-16")}
    stranger.page.set_input_files("[type=file]", saved_by_notepad)
    stranger.sees(result, ".dock")

    page.fill("[type=range]", "0")
    visitor.sees("Turn 1,", ".slider")
    expect(page.locator(".cube")).to_have_count(18)
    visitor.press("autoplay")
    visitor.sees("Turn 2:", "#panel-log")
    page.fill("[type=range]", "0")
    visitor.sees("Turn 1, move 0", ".slider")
    page.fill("[type=range]", "30")
    expect(page.locator(".slider")).not_to_contain_text("Turn 1,")
    kept = int(page.inner_text(".slider small").rpartition(" ")[2])

    with page.expect_navigation():
        visitor.press("fork")
    page.wait_for_selector(".table[data-state=deciding]")
    moves = [move["command"] for move in json.loads(record)["moves"]]
    visitor.api("POST", f"{visitor.game}/abandon", token=visitor.token())
    forked = visitor.api("GET", f"{visitor.game}/record")["moves"]
    assert kept >= 30
    assert [move["command"] for move in forked[:kept]] == moves[:kept]


@pytest.mark.long
def test_two_browsers_meet_through_the_lobby_and_play_a_game_with_private_hands(new_visitor):
    ada, bo = new_visitor(), new_visitor()
    ada.start(["friend"], name="Ada of the lobby", epidemics="6", listed=True)
    bo.page.goto(bo.url)
    bo.page.click("[data-key=open_tables] a:has-text('Ada of the lobby')")
    bo.page.wait_for_selector(".waiting-room")
    assert bo.page.url == ada.page.input_value("[name=invitation]")
    bo.page.fill("[name=name]", "Bo")
    bo.press("sit-1")
    bo.page.wait_for_selector(".hand .card")

    ada.sees("4 hidden cards", ".team")
    ada.sees("Bo", ".team")
    end = play_to_the_end(ada, bo, idle_from_turn=3)
    for visitor in (ada, bo):
        visitor.sees(f"Turns: {end['turn']} ", ".dock")
