"""Every command can be clicked, and the table says what is going on."""

import re

import pytest
from playwright.sync_api import expect

from fourcures_engine.core.commands import COMMAND_TYPES, Command
from tests.web.positions import CROWDED, NEXT_INFECTIONS, SIX_STATIONS, pair

BLUE = ["essen", "london", "madrid", "milan", "chicago", "new_york"]
FORECAST = [*NEXT_INFECTIONS, "lima"]

# Both seats are this browser's, so it also turns to whichever seat is waited for.
SCRIPTS = [
    (
        pair("dispatcher", ["lagos", "tokyo"], stations=["atlanta", "tokyo"]),
        [
            {"type": "charter_flight", "to": "tokyo", "pawn": 1},
            {"type": "decline"},
            {"type": "direct_flight", "to": "tokyo"},
            {"type": "shuttle_flight", "to": "atlanta"},
            {"type": "dispatch", "pawn": 1, "to": "atlanta"},
            {"type": "accept"},
            {"type": "drive", "to": "miami"},
        ],
    ),
    (
        pair(
            "operations_expert",
            [*BLUE, "moscow"],
            stations=SIX_STATIONS,
            cubes={"paris": {"blue": 1, "red": 2}},
        ),
        [
            {"type": "treat", "color": "red"},
            {"type": "cure", "color": "blue", "cards": BLUE[:5]},
            {"type": "operations_flight", "to": "delhi", "card": "moscow"},
            {"type": "build_station", "replace": "lima"},
        ],
    ),
    (
        pair(
            "contingency_planner",
            [*BLUE, "paris"],
            partner={
                "city": "paris",
                "hand": ["lima", "osaka", "government_grant", "one_quiet_night"],
            },
            player_discard=["airlift", "forecast"],
        ),
        [
            {"type": "take_card", "card": "osaka", "seat": 1},
            {"type": "accept"},
            {"type": "discard", "card": "milan"},
            {"type": "give_card", "card": "paris", "seat": 1},
            {"type": "accept"},
            {"type": "government_grant", "city": "delhi", "holder": 1},
            {"type": "accept"},
            {"type": "store_event", "card": "airlift"},
            {"type": "airlift", "pawn": 0, "to": "sydney"},
        ],
    ),
    (
        pair(
            "medic",
            ["forecast", "resilient_population", "one_quiet_night", "airlift"],
            infection_deck=[*FORECAST, "..."],
            infection_discard=["essen", "cairo"],
        ),
        [
            {"type": "forecast"},
            {"type": "arrange", "order": ["milan", "tokyo", "istanbul", *FORECAST[3:]]},
            {"type": "end_actions"},
            {"type": "resilient_population", "city": "cairo"},
            {"type": "pass"},
            {"type": "one_quiet_night"},
            {"type": "end_actions"},
            {"type": "pass", "until": "turn_end"},
        ],
    ),
]


@pytest.mark.long
def test_every_type_of_command_can_be_clicked(visitor):
    for position, commands in SCRIPTS:
        visitor.sit_at(position, seats=(0, 1))
        for command in commands:
            visitor.play(command)
            visitor.caught_up()
    visitor.sit_at(pair("medic", ["paris"], partner={"city": "paris"}), hands="private")
    visitor.play({"type": "give_card", "card": "paris", "seat": 1})
    for keys in (["withdraw"], ["signal", "say-collecting-red"], ["settings", "show_hand"]):
        visitor.caught_up()
        with visitor.page.expect_response("**/commands?*"):
            for key in keys:
                visitor.press(key)
    visitor.sees("Medic plays with an open hand", "#panel-log")
    visitor.api("POST", f"{visitor.game}/abandon", token=visitor.token())
    talk = [move["command"] for move in visitor.api("GET", f"{visitor.game}/record")["moves"]]
    clicked = {command["type"] for _, commands in [*SCRIPTS, (None, talk)] for command in commands}
    base = {name for name, kind in COMMAND_TYPES.items() if kind.__module__ == Command.__module__}
    assert clicked == base


def test_a_city_shows_each_way_there_with_its_cost_and_the_last_action_is_marked(visitor):
    page = visitor.page
    visitor.sit_at(
        pair("medic", ["cairo", "riyadh"], player_deck=["lima", "osaka", "..."], epidemics_left=0)
    )
    visitor.click_city("riyadh")
    expect(page.locator(".way")).to_have_text(
        [
            "Via Algiers, Cairo3 actions · no card",
            "Direct flight1 action · discard Riyadh",
            "Direct flight via Cairo2 actions · discard Cairo",
        ]
    )
    expect(page.locator(".hand")).to_be_in_viewport(ratio=1)
    visitor.press("route-algiers-cairo-riyadh")
    visitor.sees("Last action: cannot be undone", ".prompt")
    assert visitor.view()["seats"][0]["city"] == "riyadh"

    visitor.press("undo")
    visitor.sees("4 actions left", ".prompt")
    expect(page.locator(".undone")).to_have_count(3)
    expect(page.get_by_text("takes that action back")).to_have_count(1)
    assert visitor.view()["seats"][0]["city"] == "paris"


def test_an_event_is_played_out_of_turn(visitor):
    visitor.sit_at(pair("medic", ["government_grant"], active=1))
    visitor.sees("Researcher is playing", ".prompt")
    visitor.play({"type": "government_grant", "city": "delhi"})
    expect(visitor.page.locator("[data-city=delhi] .station")).to_be_visible()


def test_a_turn_is_played_by_keyboard_alone(visitor):
    page = visitor.page
    visitor.sit_at(pair("scientist", cubes={"milan": {"blue": 2}}))

    def tab_to(selector):
        for _ in range(21):
            page.keyboard.press("Tab")
            if page.query_selector(f"{selector}:focus"):
                return
        raise AssertionError(f"the Tab key does not reach {selector}")

    tab_to("[data-city=paris]")
    for key in ("t", "Enter", "Escape"):
        page.keyboard.press(key)
    expect(page.locator("[data-city=taipei]")).to_be_focused()
    for key in ("p", "ArrowRight", "Enter", "Enter"):
        page.keyboard.press(key)
    visitor.sees("3 actions left", ".prompt")
    tab_to("[data-key=treat-blue]")
    page.keyboard.press("Enter")
    visitor.sees("2 actions left", ".prompt")
    tab_to("[data-key=zoom_in]")
    assert visitor.view()["cubes"] == {"milan": {"blue": 1}}


def test_infections_come_one_at_a_time_with_their_chains_and_what_a_role_prevented(new_visitor):
    visitor = new_visitor(pace="fast")
    cubes = {"santiago": {"yellow": 3}, "lima": {"yellow": 3}}
    deck = ["santiago", "osaka", "..."]
    visitor.sit_at(pair("quarantine_specialist", city="chicago", cubes=cubes, infection_deck=deck))
    visitor.page.evaluate("""() => {
        const gauge = document.querySelector(".of-outbreaks b");
        window.readings = [];
        new MutationObserver(() => readings.push([gauge.textContent, performance.now()]))
            .observe(gauge, {characterData: true, subtree: true});
    }""")
    visitor.play({"type": "end_actions"})
    visitor.caught_up()
    (first, then), (second, later) = visitor.page.evaluate("readings")
    assert (first, second) == ("1", "2")
    assert later - then > 300
    visitor.sees("Outbreak 2: Santiago sets off Lima in a chain reaction!", "#panel-log")
    visitor.sees("The Quarantine Specialist keeps yellow out of Mexico City.", "#panel-log")


def test_the_overlay_gives_each_citys_chance(visitor):
    visitor.sit_at(CROWDED)
    visitor.press("odds")
    expect(visitor.page.locator(".chance")).to_have_text(["40%"] * len(NEXT_INFECTIONS))
    for city in NEXT_INFECTIONS:
        expect(visitor.page.locator(f".chance[data-key={city}]")).to_be_visible()


def test_a_hint_is_shown_and_can_be_followed(visitor):
    """The worker's side is tested with the workers; here it would have to compile the planner."""
    command = {"type": "drive", "to": "milan"}
    hint = {"bot": "planner", "command": command, "reason": "It is <near>.", "win_chance": 0.87}
    visitor.sit_at(pair("medic"))
    visitor.page.route(f"**{visitor.game}/hints?*", lambda route: route.fulfill(json=hint))
    visitor.press("hint")
    visitor.sees(re.compile(r"planner would play:.*Milan.*It is <near>\..*87.0%"), ".prompt")
    expect(visitor.page.locator(".city.hinted")).to_have_attribute("data-city", "milan")
    visitor.press("follow")
    visitor.sees("Medic drives from Paris to Milan.", "#panel-log")
