"""Everybody can use the table: axe-core finds nothing serious, and nothing overlaps."""

from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.clipping import SCREENS, clipped, clipped_on_any_screen
from tests.web.positions import CROWDED, pair
from tests.web.visitor import LAPTOP, PHONE, require

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"

_SERIOUS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .flatMap(({id, nodes}) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""

_BOXES = """(selector) => [...document.querySelectorAll(selector)].map((element) => {
    const {left, right, top, bottom} = element.getBoundingClientRect();
    const name = element.closest("[data-city]")?.dataset.city ?? element.textContent;
    return {name, left, right, top, bottom};
})"""


def overlaps(page, selector):
    """The names of things whose boxes share more than the blank edge of a line of text."""
    boxes = page.evaluate(_BOXES, selector)
    assert len(boxes) > 1
    return [
        (a["name"], b["name"])
        for a, b in combinations(boxes, 2)
        if a["name"] != b["name"]
        and min(a["right"], b["right"]) - max(a["left"], b["left"]) > 1
        and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 3
    ]


@pytest.mark.parametrize(
    "screen", [pytest.param(LAPTOP, marks=pytest.mark.long), PHONE], ids=["laptop", "phone"]
)
def test_axe_finds_nothing_serious(new_visitor, screen):
    require(AXE.exists(), "the accessibility test needs axe-core: run `make install` with npm")
    visitor = new_visitor(screen=screen)
    page = visitor.page
    page.add_init_script(path=AXE)

    def check(selector):
        page.wait_for_selector(selector)
        assert page.evaluate(_SERIOUS) == []

    page.goto(visitor.url)
    check(".new-game")
    tokens = visitor.sit_at(CROWDED)
    visitor.press("odds")
    visitor.click_city("essen")
    check(".way")
    if screen == PHONE:
        return
    visitor.play({"type": "forecast"})
    visitor.press("tab-piles")
    check(".forecast")
    for dialog in ("settings", "help"):
        visitor.press(dialog)
        check("dialog[open]")
        page.keyboard.press("Escape")
    visitor.api("POST", f"{visitor.game}/abandon", token=tokens[0])
    visitor.press("tab-log")
    check(".slider")
    visitor.start(["friend"])
    check(".waiting-room")
    tournament = visitor.api("POST", "/v1/tournaments", {"teams": ["random"], "games": 1})
    page.goto(f"{visitor.url}/tournaments/{tournament['id']}")
    check("[data-key=games] tbody tr")
    page.goto(f"{visitor.url}/tournaments")
    check(".new-tournament")


def test_nothing_overlaps_or_sticks_out_in_any_language(visitor):
    page = visitor.page
    visitor.sit_at(CROWDED)
    for language in ("fr", "ja", "nl", "ru", "en"):
        visitor.choose_language(language)
        page.evaluate("document.fonts.ready")
        for screen in (PHONE, {"width": 1024, "height": 700}, LAPTOP):
            page.set_viewport_size(screen)
            where = language, screen
            assert page.evaluate("document.documentElement.scrollWidth") == screen["width"], where
            assert (
                overlaps(page, ".gauge dd > :not(.narrow-only), .menu button, .brand img") == []
            ), where
            hand = page.evaluate(_BOXES, ".hand .card")
            assert max(card["bottom"] for card in hand) <= screen["height"], where
        on_the_map = ".city .name, .city .spot, .cube, .station, .signpost"
        assert overlaps(page, on_the_map) == [], language


def test_no_text_is_clipped_in_any_language_at_any_width(visitor):
    page = visitor.page
    position = CROWDED | {
        "player_deck": ["buenos_aires", "los_angeles", "..."],
        "epidemics_left": 0,
    }
    tokens = visitor.sit_at(position, move_seconds=600)
    for language in ("fr", "ja", "nl", "ru", "en"):
        visitor.choose_language(language)
        visitor.press("johannesburg", ".hand")
        assert clipped_on_any_screen(page) == {}, language
        page.set_viewport_size(SCREENS[0])
        for dialog in ("seats", "settings"):
            visitor.press(dialog)
            assert clipped(page) == [], (language, dialog)
            page.keyboard.press("Escape")

    for seat, token in tokens.items():
        visitor.api("PUT", f"{visitor.game}/seats/{seat}/preferences", {"windows": "never"}, token)
    visitor.api("POST", f"{visitor.game}/commands", {"type": "end_actions"}, tokens[0])
    expect(page.locator(".card")).to_have_count(9)
    visitor.choose_language("ru")
    assert clipped_on_any_screen(page) == {}

    page.evaluate("document.querySelector('.card').style.cssText = 'min-width: 0; max-width: 30px'")
    assert clipped(page) == [page.inner_text(".card .title")]


def test_the_maps_tools_cover_no_city(visitor):
    page = visitor.page
    page.set_viewport_size({"width": 1280, "height": 800})
    visitor.sit_at(pair("medic", cubes={"santiago": {"yellow": 3}}))
    visitor.press("odds")
    for language in ("ru", "fr", "en"):
        visitor.choose_language(language)
        assert overlaps(page, ".map-tools > *, .city .name, .city .spot") == [], language


def test_a_phone_shows_the_hand_further_ways_and_new_chat(new_visitor):
    visitor = new_visitor(screen={"width": 780, "height": 340})
    page = visitor.page
    hand = ["paris", "riyadh", "cairo", "baghdad", "airlift", "government_grant"]
    tokens = visitor.sit_at(
        pair("dispatcher", hand, player_deck=["lima", "osaka", "..."], epidemics_left=0)
    )
    for part in (".prompt", ".hand", ".stage"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)

    visitor.press("riyadh", ".hand")
    last_way = page.locator(".way").last
    expect(last_way).not_to_be_in_viewport()
    while page.is_visible(".more"):
        page.click(".more")
        page.evaluate("new Promise(requestAnimationFrame)")
    expect(last_way).to_be_in_viewport(ratio=0.99)
    visitor.page.keyboard.press("Escape")

    visitor.api("POST", f"{visitor.game}/chat", {"text": "Over here"}, tokens[1])
    expect(page.locator(".teaser")).to_be_in_viewport(ratio=1)
    visitor.sees("Researcher Over here", ".teaser")
    visitor.press("unread")
    expect(page.locator(".message")).to_be_in_viewport()
    expect(page.locator(".teaser, .badge")).to_have_count(0)
