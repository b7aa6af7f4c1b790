"""A hint's several plans, and the rating of one's own turn."""

import re

from playwright.sync_api import expect

from tests.web.clipping import clipped_on_any_screen
from tests.web.positions import pair

BLUE = ["chicago", "essen", "london", "madrid"]


def last_chance():
    """Only a cure in this turn wins."""
    cured = dict.fromkeys(["red", "yellow", "black"], "cured")
    return pair("scientist", BLUE, "miami", diseases=cured, player_deck=["santiago"])


def test_each_plan_is_drawn_on_the_map_and_can_be_played(visitor):
    page = visitor.page
    hot = {"essen": {"blue": 3}, "algiers": {"black": 3}, "madrid": {"blue": 2}}
    visitor.sit_at(pair("medic", cubes=hot))
    visitor.await_planner()
    with page.expect_response("**/hints?*") as reply:
        visitor.press("hint")
    plans = reply.value.json()["alternatives"]
    assert len(plans) == 3
    for rank, plan in enumerate(plans):
        visitor.press(f"plan-{rank}")
        visitor.sees(plan["reason"], ".prompt")
        visitor.sees(re.compile(r"^\d+\.\d%"), f"[data-key=plan-{rank}]")
        path = [step["to"] for step in plan["plan"] if "to" in step]
        expect(page.locator(".leg")).to_have_count(len(path))
        expect(page.locator(f".stop[data-key={path[-1]}]")).to_be_visible()
    assert clipped_on_any_screen(page) == {}
    version = visitor.view()["version"]
    visitor.press("follow-plan")
    visitor.sees("Turn 2", "#panel-log")
    assert visitor.moves_since(version) == plans[-1]["plan"]


def test_a_turn_is_rated_before_its_last_move_is_made(visitor):
    page = visitor.page
    visitor.sit_at(last_chance())
    visitor.await_planner()
    visitor.press("end_actions")
    visitor.press("rate")
    visitor.sees(re.compile(r"Your turn leaves a 0\.\d% chance"), ".prompt")
    visitor.sees("Discover a cure", ".plans")
    visitor.press("cancel")

    visitor.press("rates")
    visitor.click_city("essen")
    visitor.press("route-washington-new_york-london-essen")
    visitor.sees("Play it: Drive or ferry → Essen", ".controls")
    visitor.sees("planner-deep reaches 100.0% with this turn instead", ".prompt")
    expect(page.locator(".stop[data-key=atlanta]")).to_be_visible()
    assert visitor.view()["seats"][0]["city"] == "london"
    visitor.press("play-rated")
    visitor.sees("Defeat", ".dock")
