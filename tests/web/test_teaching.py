"""A newcomer learns the game from the page: the guided game, the help, and first-time tips."""

import re

import pytest
import requests
from playwright.sync_api import expect

from fourcures_engine.messages import LANGUAGES, catalog
from tests.web.brink_positions import hunt
from tests.web.clipping import clipped, clipped_on_any_screen
from tests.web.positions import pair
from tests.web.visitor import PHONE

TABLE = catalog()["table"]
_NEXT_CLICK = """() => ["[data-key=next]", "[data-key=onward]", "[data-key=confirm]",
    "button[data-pointed]:not([data-key=help])", ".table[data-state=deciding] .hinted .spot"]
    .find((selector) => document.querySelector(`.table[aria-busy=false] ${selector}`)
        ?? document.querySelector(selector.startsWith(".table") ? selector : "none"))"""


def follow_the_lesson(visitor):
    """Clicks only what the lesson marks, and gives each step's text."""
    page, texts = visitor.page, {}
    while (selector := page.wait_for_function(_NEXT_CLICK).json_value()) != "[data-key=onward]":
        step = page.get_attribute(".coach > div", "data-key")
        if step not in texts:
            texts[step] = page.inner_text(".coach p")
            assert clipped(page) == []
        page.click(selector)
        if "hinted" in selector:
            page.wait_for_selector(".way[data-pointed]")
    return [*texts.values(), page.inner_text(".coach p")]


@pytest.mark.parametrize(
    "language",
    [pytest.param(code, marks=[] if code == "ru" else pytest.mark.long) for code in LANGUAGES],
)
def test_the_guided_game_is_won_by_clicking_what_it_marks(new_visitor, language):
    visitor = new_visitor(screen=PHONE, language=language)
    visitor.page.goto(visitor.url)
    visitor.press("learn")
    texts = follow_the_lesson(visitor)
    assert len(set(texts)) == 13
    assert not re.search(r"[{_]" if language in ("en", "fr", "nl") else "[a-z]", "".join(texts))
    events = visitor.api("GET", f"{visitor.game}/events")["events"]
    assert {event["type"] for event in events} >= {
        *("pawn_moved", "cubes_removed", "card_handed_over", "epidemic_struck"),
        *("outbreak_occurred", "cure_discovered", "game_won"),
    }


def test_the_guided_game_keeps_its_place_and_holds_the_epidemic_back(visitor):
    page = visitor.page
    page.goto(visitor.url)
    visitor.press("learn")
    visitor.click_city("miami")
    visitor.press("drive")
    visitor.sees("follow the step", "#notices")
    visitor.play({"type": "drive", "to": "chicago"})
    visitor.sees("4/13", ".coach")
    visitor.press("undo")
    visitor.sees("1/13", ".coach")
    for command in ({"type": "drive", "to": "chicago"}, {"type": "treat", "color": "blue"}):
        visitor.play(command)
        visitor.caught_up()
    page.reload()
    visitor.sees("5/13", ".coach")
    visitor.play({"type": "drive", "to": "montreal"})
    visitor.press("give_card")
    visitor.sees("Medic draws Delhi", "#panel-log")
    expect(page.locator("#panel-log")).not_to_contain_text("Epidemic")
    visitor.press("next")
    visitor.sees("Epidemic 3 strikes Madrid", "#panel-log")


def test_the_help_has_the_services_rules_for_just_what_is_in_the_game(visitor):
    page = visitor.page
    virulent = {"strain": "blue", "drawn": ["slippery_slope"]}
    cured = {"diseases": {"red": "cured"}, "cubes": {"tokyo": {"red": 1}}}
    options = {"expansions": ["on_the_brink"], "challenges": ["bio_terrorist", "virulent_strain"]}
    visitor.sit_at(hunt([], virulent=virulent, epidemics_drawn=1, **cured), **options)
    visitor.press("help")
    rules = requests.get(f"{visitor.url}/v1/rules?expansions=true", timeout=60).text
    goal = page.inner_text("dialog [data-key=goal] p")
    assert "eighth outbreak" in goal
    assert goal in rules
    in_force = page.locator("dialog [data-key=in_force] .entry > b").all_text_contents()
    assert {"Bio-Terrorist", "Virulent Strain", "Slippery Slope"} <= set(in_force)
    assert not {"The Lab", "Solo", "Rate Effect"} & set(in_force)
    visitor.sees("A house is a research station.", "dialog [data-key=legend]")
    visitor.sees("Treats a whole color at once", "dialog [data-key=roles]")
    page.keyboard.press("Escape")
    visitor.choose_language("ru")
    visitor.press("help")
    assert not re.search("[a-z]{3}", page.inner_text("dialog"))
    assert clipped_on_any_screen(page) == {}


@pytest.mark.parametrize("language", ["ja", "ru"])
def test_no_paragraph_of_the_help_names_an_id_outside_braces(language):
    shown = {
        key: re.sub(r"\{\w+}", "", text)
        for key, text in catalog(language)["text_rules"].items()
        if key not in ("commands", "map") and not key.endswith(".sending")
    }
    assert [key for key, text in shown.items() if re.search("[a-z]{3}", text)] == []


def test_what_happens_for_the_first_time_is_explained_once_until_that_is_turned_off(visitor):
    page = visitor.page
    position = pair("medic", player_deck=["tokyo", "epidemic", "..."])
    visitor.sit_at(position, seats=(0, 1))
    visitor.sees("They lose at the eighth outbreak", ".coach")
    visitor.press("understood")
    visitor.sees(TABLE["tip.actions"], ".coach")
    visitor.play({"type": "end_actions"})
    visitor.sees(TABLE["tip.cards_drawn"], ".coach")
    visitor.press("understood")
    visitor.sees(TABLE["tip.epidemic_struck"], ".coach")

    visitor.sit_at(pair("medic", ["airlift"]))
    visitor.sees("You hold an event card", ".coach")
    visitor.press("off")
    page.reload()
    visitor.caught_up()
    expect(page.locator(".coach")).to_be_empty()
    visitor.press("settings")
    page.select_option("[name=tips]", "true")
    visitor.sees("They lose at the eighth outbreak", ".coach")
