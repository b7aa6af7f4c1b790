"""In the Lab by pointing: the lab's picture, the four roles and the solo game."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.clipping import SCREENS, clipped
from tests.web.positions import pair
from tests.web.test_looks import _SERIOUS, AXE
from tests.web.visitor import PHONE, require

SETS = {"expansions": ["on_the_brink", "in_the_lab"]}
LAB = SETS | {"challenges": ["lab"]}
BLUE_CARDS = ["chicago", "essen", "london", "madrid", "milan"]
BEGUN = {"sequence": "large_red", "color": "red", "characterized_by": "ho_chi_minh_city"}

BUSY_LAB = pair(
    "researcher",
    ["st_petersburg", "san_francisco", "osaka", "johannesburg"],
    stations=["paris", "tokyo"],
    cubes={"paris": {"blue": 2}, "tokyo": {"red": 1}},
    partner={"role": "medic"},
    lab={
        "dishes": {
            "sample_a": {"blue": 2, "red": 3, "black": 1},
            "sample_b": {"yellow": 1},
            "centrifuge": {"red": 2},
            "growth": {"red": 6, "yellow": 2},
        },
        "lines": [BEGUN | {"cubes": {"red": 2, "blue": 1}}, {"sequence": "yellow_blue"}],
    },
)


def click(visitor, *steps):
    """Each step is `@city`, or a button's key after the class of the region that it is in."""
    for step in steps:
        if step.startswith("@"):
            visitor.click_city(step[1:])
        else:
            region, key = step.split()
            visitor.press(key, f".{region}")


def sent(visitor, *steps):
    """The command that these clicks send."""
    version = visitor.view()["version"]
    with visitor.page.expect_response(re.compile("/commands")) as reply:
        click(visitor, *steps)
    assert reply.value.ok, reply.value.text()
    visitor.caught_up()
    return visitor.moves_since(version)[0]


def confirmed(visitor, *steps):
    return sent(visitor, *steps, "dock confirm")


def test_a_sample_becomes_a_cure_and_the_lab_says_what_is_next(new_visitor):
    visitor = new_visitor(screen=PHONE)
    lab = {
        "dishes": {"sample_a": {"blue": 1, "red": 1}},
        "lines": [{"sequence": "small_blue"}, None],
    }
    cubes = {"paris": {"blue": 2}, "washington": {"blue": 1}}
    position = pair("epidemiologist", BLUE_CARDS, stations=["paris"], cubes=cubes, lab=lab)
    visitor.sit_at(position, seats=(0, 1), **LAB)
    treat = sent(visitor, "dock treat-blue", "dock answer-sample_a")
    assert treat == {"type": "treat", "color": "blue", "dish": "sample_a"}
    click(visitor, "stage lab")
    visitor.sees("click a sample dish", ".guidance")
    assert "Centrifuge is empty" in visitor.ask_why("centrifuge", ".lab")

    click(visitor, "lab sample_a", "lab centrifuge", "dock answer-blue")
    expect(visitor.page.locator(".centrifuge .arriving")).to_have_count(2)
    expect(visitor.page.locator(".consequence", has_text="Back to")).to_contain_text("supply")
    visitor.sees("free", ".prompt")
    spin = {"type": "process", "dish": "sample_a", "into": "centrifuge", "color": "blue"}
    assert confirmed(visitor) == spin
    visitor.sees("characterize a line", ".guidance")
    characterize = {"type": "characterize", "line": 0, "color": "blue", "card": "essen"}
    assert confirmed(visitor, "lab characterize-0", "hand essen") == characterize
    assert confirmed(visitor, "lab centrifuge", "lab growth")["into"] == "growth"

    # The last action leads to the draw, and is shown beforehand all the same.
    click(visitor, "lab growth")
    expect(visitor.page.locator(".research .arriving")).to_have_count(4)
    visitor.sees("Last action: cannot be undone", ".prompt p")
    assert confirmed(visitor) == {
        "type": "process",
        "dish": "growth",
        "into": "sequence",
        "line": 0,
    }
    expect(visitor.page.locator(".lab")).to_be_hidden()

    confirmed(visitor, "dock end_actions")
    click(visitor, "dock lab")
    visitor.sees("test the full line", ".guidance")
    test = confirmed(visitor, "lab test_cure-0", "hand milan", "@washington")
    assert test == {"type": "test_cure", "line": 0, "card": "milan", "city": "washington"}
    visitor.sees("A line is ready", ".guidance")
    assert confirmed(visitor, "lab cure-0")["cards"] == ["chicago", "london", "madrid"]


def test_the_builders_bonus_and_the_sequence_cards(visitor):
    lab = {
        "dishes": {"centrifuge": {"black": 13}},
        "lines": [BEGUN | {"cubes": {"red": 2}}, None],
        "deck": ["small_blue", "small_black", "..."],
    }
    visitor.sit_at(pair("medic", ["paris"], stations=["atlanta"], lab=lab), **LAB)
    click(visitor, "stage lab")
    visitor.sees("must be at a station", ".guidance")
    sent(visitor, "lab to-map", "dock build_station")
    click(visitor, "lab centrifuge", "lab growth")
    visitor.sees("this loses the game", ".prompt")
    assert confirmed(visitor, "dock cancel", "lab sequence") == {"type": "sequence"}
    click(visitor, "lab choose-line-0")
    visitor.sees("Discarded: Ho Chi Minh City", ".prompt")
    place = confirmed(visitor, "dock cancel", "lab choose-line-1")
    assert place == {"type": "place_sequence", "line": 1}
    confirmed(visitor, "lab sequence")
    assert confirmed(visitor, "dock answer-null") == {"type": "place_sequence"}
    assert visitor.view()["actions_left"] == 2


def test_the_bio_terrorist_chooses_the_line_that_closes(visitor):
    position = pair("medic", stations=["paris", "tokyo"], lab={"lines": BUSY_LAB["lab"]["lines"]})
    position["seats"].append({"role": "bio_terrorist", "city": "tokyo", "hand": ["osaka"]})
    challenges = {"challenges": ["lab", "bio_terrorist"]}
    tokens = visitor.sit_at(position, seats=(2,), **SETS | challenges)
    for seat, command in [(0, {"type": "end_actions"}), (2, {"type": "sabotage", "card": "osaka"})]:
        visitor.api("POST", f"{visitor.game}/commands", command, tokens[seat])
    click(visitor, "lab choose-line-1")
    visitor.sees("Line 2 closes", ".prompt")
    assert confirmed(visitor) == {"type": "close_line", "line": 1}
    expect(visitor.page.locator("section.lab")).to_be_hidden()


def test_a_dishs_only_destination_can_be_pointed_at(visitor):
    lab = {"dishes": {"centrifuge": {"red": 2}}}
    visitor.sit_at(pair("medic", stations=["paris"], lab=lab), **LAB)
    click(visitor, "stage lab", "lab centrifuge")
    expect(visitor.page.locator(".growth .arriving")).to_have_count(4)
    assert "A preview" in visitor.ask_why("separator", ".lab")
    process = confirmed(visitor, "lab growth")
    assert process == {"type": "process", "dish": "centrifuge", "into": "growth"}


def test_the_four_roles(visitor):
    pairs = ["lima", "bogota", "cairo", "delhi", "essen", "milan", "london"]
    position = {
        "seats": [
            {"role": "pilot", "city": "atlanta", "hand": []},
            {"role": "field_director", "city": "atlanta", "hand": []},
            {"role": "local_liaison", "city": "madrid", "hand": ["paris", "london"]},
            {"role": "virologist", "city": "atlanta", "hand": pairs[:-1]},
        ],
        "cubes": {"london": {"blue": 2}, "tokyo": {"red": 1}, "lagos": {"yellow": 1}},
        "player_deck": ["osaka", "seoul", "manila", "taipei", "sydney", "jakarta", "..."],
        "epidemics_left": 0,
    }
    visitor.sit_at(position, seats=range(4), consent="auto", **SETS)
    flight = sent(visitor, "@new_york", "city-card fly", "dock answer-1")
    assert flight == {"type": "fly", "to": "new_york", "passenger": 1}
    confirmed(visitor, "dock end_actions")

    reach = {"type": "treat", "color": "blue", "city": "london"}
    assert sent(visitor, "dock treat-blue-london") == reach
    assert sent(visitor, "@london", "city-card treat-blue-london") == reach
    move = confirmed(visitor, "dock move_teammate", "@paris")
    assert move == {"type": "move_teammate", "pawn": 2, "to": "paris"}
    confirmed(visitor, "dock end_actions")

    send = confirmed(visitor, "dock send_card", "dock answer-3", "hand london")
    assert send == {"type": "send_card", "card": "london", "seat": 3}
    confirmed(visitor, "dock end_actions")

    removal = confirmed(visitor, "@lagos", "city-card remove_cube", "hand lima")
    assert removal == {"type": "remove_cube", "card": "lima", "city": "lagos"}
    click(visitor, "dock undo")
    assert sorted(confirmed(visitor, "dock cure-blue")["cards"]) == sorted(pairs)


def test_the_event_cards_and_a_resistant_purple_strain(visitor):
    cards = ["infection_zone_ban", "improved_sanitation", "sequencing_breakthrough"]
    virulent = {"strain": "purple", "drawn": ["highly_contagious", "resistant_to_treatment"]}
    position = pair("medic", cards, cubes={"paris": {"purple": 2, "blue": 1}}, virulent=virulent)
    challenges = {"challenges": ["virulent_strain", "worldwide_panic"]}
    visitor.sit_at(position | {"epidemics_drawn": 2, "actions_left": 2}, **SETS | challenges)
    visitor.sees("Highly Contagious", ".in-force")
    assert "two of them" in visitor.ask_why("purple", ".in-force")
    for card in cards:
        assert confirmed(visitor, f"hand {card}") == {"type": card}
        expect(visitor.page.locator(f".in-force [data-key={card}]")).to_be_visible()
    visitor.sees("2 actions", ".dock [data-key=treat-purple]")
    mark = visitor.page.locator(".dock [data-key=treat-purple] .final-mark")
    expect(mark).to_have_attribute("title", "Last action: cannot be undone")
    assert sent(visitor, "dock treat-purple") == {"type": "treat", "color": "purple"}
    assert visitor.view()["active"] == 1


def solo(hand, cdc_hand, **board):
    seats = [{"role": "pilot", "city": "atlanta", "hand": hand}]
    deck = ["santiago", "riyadh", "tokyo", "seoul", "sydney", "manila", "..."]
    return {
        "seats": seats,
        "cdc": {"hand": cdc_hand},
        "player_deck": deck,
        "epidemics_left": 0,
    } | board


def until_the_cdc(visitor):
    confirmed(visitor, "dock end_actions")
    while visitor.view()["phase"] != "cdc":
        sent(visitor, "dock pass")


def test_all_that_the_cdc_does(new_visitor):
    visitor = new_visitor(screen=PHONE)
    position = solo(["lima", "reexamined_research"], [*BLUE_CARDS, "paris", "borrowed_time"])
    visitor.sit_at(position | {"player_discard": ["cairo"]}, mode="solo", **SETS)
    until_the_cdc(visitor)
    visitor.sees("The CDC’s action", ".prompt")
    assert confirmed(visitor, "cdc-hand borrowed_time") == {"type": "borrowed_time"}
    fetch = confirmed(visitor, "hand reexamined_research", "dock answer-true")
    assert fetch == {"type": "reexamined_research", "card": "cairo", "cdc": True}
    assert sent(visitor, "dock draw_card") == {"type": "draw_card"}
    visitor.sees("The CDC holds too many cards", ".prompt")
    assert confirmed(visitor, "cdc-hand tokyo") == {"type": "discard", "card": "tokyo"}
    swap = confirmed(visitor, "dock exchange", "cdc-hand paris", "hand lima")
    assert swap == {"type": "exchange", "give": "paris", "take": "lima"}
    assert confirmed(visitor, "dock cure-blue")["cards"] == BLUE_CARDS

    until_the_cdc(visitor)
    assert "station" in visitor.ask_why("exchange")
    change = confirmed(visitor, "dock reassign", "dock answer-medic")
    assert change == {"type": "reassign", "role": "medic"}
    visitor.sees("Retired roles: Pilot", ".team")
    until_the_cdc(visitor)
    flight = sent(visitor, "cdc-hand cairo", "city-card direct_flight")
    assert flight == {"type": "direct_flight", "to": "cairo"}


def test_the_cdc_works_in_the_lab(visitor):
    lab = {"lines": [{"sequence": "small_red"}, None]}
    position = solo([], ["government_grant", "osaka"], lab=lab)
    visitor.sit_at(position, mode="solo", **LAB)
    confirmed(visitor, "cdc-hand government_grant", "@lima")
    assert sent(visitor, "dock skip") == {"type": "skip"}
    until_the_cdc(visitor)
    click(visitor, "dock lab", "lab characterize-0")
    visitor.sees("Osaka", ".research .changing")
    assert confirmed(visitor)["card"] == "osaka"


@pytest.mark.long
def test_solo_on_the_front_page_leads_to_a_whole_game(visitor):
    visitor.page.goto(visitor.url)
    visitor.page.check("[name=solo]")
    visitor.page.fill("[name=name]", "Ada")
    visitor.page.select_option("[name=epidemics]", "7")
    visitor.page.click("summary")
    visitor.page.fill("[name=seed]", "solo-9")
    visitor.press("start")
    expect(visitor.page.locator(".cdc-hand .card")).to_have_count(4)
    page = visitor.page
    phases = set()
    while (view := visitor.caught_up())["status"] == "playing":
        phases.add(view["phase"])
        if view["phase"] == "discard":
            page.click(".card.wanted")
            confirmed(visitor)
        elif view["phase"] in ("actions", "cdc"):
            confirmed(visitor, "dock end_actions")
        else:
            sent(visitor, "dock pass-turn")
    assert "cdc" in phases
    visitor.sees("Defeat", ".result")


@pytest.mark.long
def test_the_lab_is_whole_in_every_language_and_axe_finds_nothing_serious(visitor):
    require(AXE.exists(), "the accessibility test needs axe-core: run `make install` with npm")
    page = visitor.page
    page.add_init_script(path=AXE)
    visitor.sit_at(BUSY_LAB, **LAB)
    click(visitor, "dock lab", "lab centrifuge")
    assert page.evaluate(_SERIOUS) == []
    click(visitor, "lab growth")
    page.wait_for_selector(".consequence")
    assert clipped_in_any_language(page, SCREENS) == {}
    confirmed(visitor, "lab sequence")
    assert clipped_in_any_language(page, SCREENS[:1]) == {}


def clipped_in_any_language(page, screens):
    # The settings' dialog would put down the move that is on show.
    choose = "async (code) => (await import('/static/js/lib/words.js')).chooseLanguage(code)"
    found = {}
    for language in ("fr", "ja", "nl", "ru", "en"):
        page.evaluate(choose, language)
        for screen in screens:
            page.set_viewport_size(screen)
            found[language, screen["width"]] = clipped(page)
    return {where: texts for where, texts in found.items() if texts}
