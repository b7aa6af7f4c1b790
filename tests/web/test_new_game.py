"""The form that starts a game: talk, hints, one's hand, and what the expansions add."""

import pytest
from playwright.sync_api import expect

from tests.web.front_pages import assert_nothing_is_clipped, unfold


@pytest.fixture
def page(visitor):
    """The form, with a person beside one bot."""
    page = visitor.page
    page.goto(visitor.url)
    page.select_option("[name=seat-1]", "bot:heuristic")
    page.select_option("[name=seat-2]", "nobody")
    unfold(page)
    return page


def start(visitor):
    """Gives what a spectator sees of the new game."""
    visitor.press("start")
    visitor.page.wait_for_selector(".table[data-state]")
    return visitor.view()


@pytest.mark.parametrize("shows", [True, False])
def test_one_person_among_bots_shows_a_private_hand_unless_they_choose_not_to(visitor, page, shows):
    box = page.locator("[name=show_hand]")
    expect(box).to_be_hidden()
    page.select_option("[name=epidemics]", "5")
    expect(box).to_be_checked()
    box.set_checked(shows)
    assert (start(visitor)["seats"][0]["hand"] is not None) == shows


def test_talk_and_hints_can_be_switched_off(visitor, page):
    page.select_option("[name=hands]", "private")
    page.uncheck("[name=talk]")
    page.uncheck("[name=hints]")
    expect(page.locator("[name=show_hand]")).to_be_hidden()
    view = start(visitor)
    assert (view["options"]["talk"], view["options"]["hints"]) == ("none", False)
    assert [seat["hand"] for seat in view["seats"]] == [None, None]


def choices(page, name):
    return page.locator(f".new-game [name={name}] option").evaluate_all("o => o.map(e => e.value)")


def test_a_challenge_brings_its_expansions_and_bars_what_it_excludes(page):
    assert (choices(page, "epidemics")[-1], choices(page, "seat-4")) == ("6", [])
    page.check("[name=worldwide_panic]")
    for needed in ("in_the_lab", "on_the_brink"):
        expect(page.locator(f"[name={needed}]")).to_be_checked()
    for excluded in ("mutation", "bio_terrorist"):
        expect(page.locator(f"label:has([name={excluded}]:disabled)")).to_contain_text(
            "Does not go with “Worldwide Panic”."
        )
    page.check("[name=virulent_strain]")
    page.select_option("[name=epidemics]", "7")
    page.select_option("[name=role]", "pilot")
    page.uncheck("[name=worldwide_panic]")
    expect(page.locator("[name=in_the_lab]")).not_to_be_checked()
    expect(page.locator("[name=role]")).to_have_value("")
    expect(page.locator(".new-game [name=epidemics]")).to_have_value("7")


def test_only_bots_that_can_play_are_offered_and_the_strongest_is_seated(visitor):
    page = visitor.page
    bots = [
        {"name": "strong", "can_play": ["on_the_brink"]},
        {"name": "narrow", "can_play": []},
        {"name": "broad", "can_play": None},
    ]
    page.route("**/v1/bots", lambda route: route.fulfill(json={"bots": bots}))
    page.goto(visitor.url)
    page.select_option("[name=seat-2]", "bot:narrow")
    unfold(page)
    for content, seated, offered in [
        ("on_the_brink", "bot:strong", ["bot:strong", "bot:broad", "friend"]),
        ("mutation", "bot:broad", ["bot:broad", "friend"]),
    ]:
        page.check(f"[name={content}]")
        expect(page.locator("[name=seat-2]")).to_have_value(seated)
        assert choices(page, "seat-1") == offered


def test_five_seats_play_seven_epidemics_against_the_chosen_bio_terrorist(visitor, page):
    page.check("[name=bio_terrorist]")
    assert "nobody" not in choices(page, "seat-2")
    for seat in (2, 3, 4):
        page.select_option(f"[name=seat-{seat}]", "bot:random")
    page.select_option("[name=epidemics]", "7")
    page.select_option("[name=rival]", "3")
    view = start(visitor)
    assert [seat["role"] == "bio_terrorist" for seat in view["seats"]] == [0, 0, 0, 1, 0]
    assert (view["options"]["epidemics"], view["options"]["challenges"]) == (7, ["bio_terrorist"])


def test_solo_is_one_tick(visitor, page):
    page.check("[name=solo]")
    expect(page.locator("[name=bio_terrorist]")).to_be_disabled()
    assert "dispatcher" not in choices(page, "role")
    view = start(visitor)
    assert (view["options"]["mode"], view["status"], len(view["seats"])) == ("solo", "playing", 1)


def test_nothing_is_clipped_with_every_role_on_offer(page):
    page.check("[name=lab]")
    page.check("[name=bio_terrorist]")
    assert_nothing_is_clipped(page)
