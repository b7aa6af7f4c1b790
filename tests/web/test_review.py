"""A finished game's review, over the replay's slider."""

from playwright.sync_api import expect

from tests.web.clipping import clipped_on_any_screen
from tests.web.positions import pair
from tests.web.test_looks import overlaps
from tests.web.visitor import PHONE


def test_a_review_shows_its_progress_and_leads_to_the_cure_that_was_thrown_away(visitor):
    page = visitor.page
    scientist = {"role": "scientist", "city": "atlanta"}
    position = pair(
        "medic",
        partner=scientist | {"hand": ["chicago", "essen", "london", "madrid"]},
        diseases=dict.fromkeys(["red", "yellow", "black"], "cured"),
        player_deck=["santiago", "riyadh"],
    )
    tokens = visitor.sit_at(position)
    for seat, command in [
        (0, {"type": "say", "kind": "collecting", "color": "blue"}),
        (0, {"type": "end_actions"}),
        (1, {"type": "end_actions"}),
    ]:
        visitor.api("POST", f"{visitor.game}/commands", command, tokens[seat])
    page.wait_for_selector(".slider")

    held = []
    page.route("**/reviews?*", lambda route: held.append(route), times=1)
    page.route("**/reviews?*", lambda r: r.fulfill(status=202, json={"progress": 0.4}), times=1)
    visitor.press("review")
    expect(page.locator("progress")).to_have_js_property("value", 0.4)
    while not held:
        page.evaluate("0")
    held[0].continue_()
    page.wait_for_selector(".chart", timeout=600_000)  # The planner may have to be compiled.
    visitor.sees("Played: End actions", "[data-key=mistake-0]")
    visitor.sees("Better: Cure blue", "[data-key=mistake-0]")
    visitor.press("mistake-0")
    visitor.sees("Turn 2, move 2", ".slider")
    visitor.sees("100% → 0%decisions -100.0luck 0.0", ".readout")
    page.click(".column[data-turn='1']")
    visitor.sees("Turn 1, move 0", ".slider")

    with page.expect_navigation():
        visitor.press("again")
    visitor.sees("The cards that nobody has seen are shuffled anew.", "#panel-log")
    page.go_back()
    visitor.sees("Played: End actions", "[data-key=mistake-0]")
    visitor.sees("Turn 1, move 0", ".slider")
    visitor.choose_language("ru")
    expect(page.locator(".account")).not_to_contain_text("Cure")
    assert clipped_on_any_screen(page) == {}

    review = visitor.api("POST", f"{visitor.game}/reviews")
    review["mistakes"] = review["mistakes"][:1] * 3
    page.route("**/reviews?*", lambda route: route.fulfill(json=review))
    page.set_viewport_size(PHONE)
    page.reload()
    expect(page.locator(".chart .rank")).to_have_count(3)
    assert overlaps(page, ".chart .rank") == []


def test_a_game_with_the_lab_is_reviewed(new_visitor):
    visitor = new_visitor(language="nl")
    visitor.sit_at(pair("medic"), expansions=["on_the_brink", "in_the_lab"], challenges=["lab"])
    visitor.api(
        "POST", f"{visitor.game}/commands", {"type": "drive", "to": "essen"}, visitor.token()
    )
    visitor.api("POST", f"{visitor.game}/abandon", token=visitor.token())
    visitor.press("review")
    expect(visitor.page.locator(".chart .column")).to_have_count(1, timeout=600_000)
    expect(visitor.page.locator("[data-key=review]")).to_have_count(0)
