"""On the Brink can be played by pointing, and the page tells each side what it may know."""

import re

import pytest
from playwright.sync_api import expect

from fourcures_engine.core.commands import COMMAND_TYPES
from tests.web.brink_positions import BRINK, CROWDED, CROWDED_OPTIONS, SCRIPTS, TERRORIST, hunt
from tests.web.clipping import clipped, clipped_on_any_screen
from tests.web.front_pages import unfold
from tests.web.positions import pair
from tests.web.test_looks import overlaps
from tests.web.visitor import PHONE

_PLACES = {"#": ".hand", ">": ".city-card"}


def send(visitor, command, clicks):
    with visitor.page.expect_response(re.compile("/commands")) as reply:
        for click in clicks.split():
            if click[0] == "@":
                visitor.click_city(click[1:])
            else:
                visitor.press(click.lstrip("#>"), _PLACES.get(click[0], ".dock"))
    assert reply.value.ok, reply.value.text()
    assert reply.value.request.post_data_json == command
    visitor.caught_up()


def badges(visitor, layer):
    marks = visitor.page.locator(f".{layer} .map-badge")
    return set(marks.evaluate_all("marks => marks.map((mark) => mark.dataset.key)"))


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name in ("mutation", "capture") else pytest.mark.long)
        for name in SCRIPTS
    ],
)
def test_commands_are_made_by_pointing_on_a_phone(new_visitor, name):
    position, options, steps = SCRIPTS[name]
    visitor = new_visitor(screen=PHONE)
    visitor.sit_at(position, seats=range(len(position["seats"])), **options)
    for command, clicks in steps:
        send(visitor, command, clicks)


def test_the_scripts_make_every_command_of_the_expansion():
    made = {command["type"] for _, _, steps in SCRIPTS.values() for command, _ in steps}
    added = {kind for kind, made in COMMAND_TYPES.items() if "on_the_brink" in made.__module__}
    assert added - made == {"secret", "hide"}


def test_a_person_starts_as_the_bio_terrorist_and_hides(visitor):
    page = visitor.page
    page.goto(visitor.url)
    page.wait_for_selector(".new-game")
    unfold(page)
    page.check("[name=bio_terrorist]")
    page.select_option("[name=rival]", "0")
    page.select_option("[name=seat-1]", "bot:random")
    page.select_option("[name=seat-2]", "friend")
    visitor.press("start")
    visitor.sees("On the Brink", ".waiting-room .options")
    visitor.sees("Bio-Terrorist", ".waiting-room .options")
    visitor.api("POST", f"{visitor.game}/seats", {"seat": 2})
    visitor.sees("Choose your hideout", ".dock")
    send(visitor, {"type": "hide", "city": "sydney"}, "@sydney >hide")
    visitor.sees("You are hidden", ".in-force")
    visitor.sees("is in Sydney", "#panel-log")
    expect(page.locator(".hand .card")).to_have_count(2)


def test_the_players_see_sightings_and_where_he_could_be_and_each_side_its_result(visitor):
    page = visitor.page
    position = hunt(["sydney"], cubes={"lima": {"purple": 1}}, actions_left=1)
    tokens = visitor.sit_at(position | {"player_deck": ["santiago", "riyadh"]}, **TERRORIST)
    send(visitor, {"type": "end_actions"}, "end_actions confirm")
    for command in [{"type": "direct_flight", "to": "sydney"}, {"type": "drive", "to": "manila"}]:
        visitor.api("POST", f"{visitor.game}/commands", command, tokens[2])
    view = visitor.caught_up()
    assert badges(visitor, "sightings") == {"sydney"}
    assert badges(visitor, "suspects") == set(view["terrorist_could_be"]) >= {"manila"}
    expect(page.locator(".walker")).to_have_count(2)
    assert "Manila" not in page.inner_text(".side")

    for seat in (2, 1):
        visitor.api("POST", f"{visitor.game}/commands", {"type": "end_actions"}, tokens[seat])
    visitor.sees(re.compile("^Defeat.*The Bio-Terrorist wins"), ".result.lost")
    page.evaluate(
        """(token) => {
            const games = JSON.parse(localStorage.getItem("fourcures.v1.games"));
            for (const keys of Object.values(games)) keys.seats = {2: token};
            localStorage.setItem("fourcures.v1.games", JSON.stringify(games));
        }""",
        tokens[2],
    )
    page.reload()
    visitor.sees(re.compile("^Victory!.*The Bio-Terrorist wins"), ".result.won")


def test_his_longer_ways_take_no_shuttle(visitor):
    visitor.sit_at(hunt([], city="london"), seats=(0, 2), **TERRORIST)
    send(visitor, {"type": "end_actions"}, "end_actions confirm")
    visitor.click_city("atlanta")
    visitor.press("route-new_york-washington-atlanta", ".city-card")
    visitor.sees("is in Atlanta", "#panel-log")


def test_the_troubleshooter_shows_the_next_cards_and_keeps_her_own(visitor):
    partner = {"role": "troubleshooter", "hand": ["osaka"]}
    deck = ["lima", "cairo", "sydney", "milan", "..."]
    visitor.sit_at(pair("medic", partner=partner, infection_deck=deck), seats=(0, 1), **BRINK)
    send(visitor, {"type": "end_actions"}, "end_actions confirm")
    visitor.sees("Next: Sydney, Milan", ".in-force")
    visitor.click_city("osaka")
    visitor.sees("show Osaka, and keep it", ".city-card")


def test_a_crowded_table_shows_what_is_in_force_and_clips_nothing(visitor):
    page = visitor.page
    visitor.sit_at(CROWDED, **CROWDED_OPTIONS)
    shown = page.locator(".in-force button").evaluate_all("all => all.map((b) => b.dataset.key)")
    assert shown == [
        *("terrorist", "strain", "government_interference", "complex_molecular_structure"),
        *("rate_effect", "slippery_slope", "purple", "commercial_travel_ban", "mobile_hospital"),
        "special_orders",
    ]
    assert "counts twice" in visitor.ask_why("slippery_slope", ".in-force")
    visitor.sees("lets nobody leave Paris", ".dock")
    assert clipped_on_any_screen(page) == {}
    assert page.locator(".stage").bounding_box()["height"] >= 220
    page.set_viewport_size({"width": 320, "height": 640})
    for language in ("fr", "ja", "nl", "ru"):
        visitor.choose_language(language)
        assert clipped(page) == [], language
    assert overlaps(page, ".disease, .menu button") == []
