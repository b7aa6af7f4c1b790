"""Ways of several steps, and what a move costs or gives away, are as the service says."""

from playwright.sync_api import expect

from tests.web.brink_positions import BRINK, TERRORIST, hunt
from tests.web.positions import pair


def go(visitor, city, *keys):
    visitor.click_city(city)
    for key in keys:
        visitor.press(key, ".city-card")


def stands_in(visitor, city, actions_left, seat=0):
    visitor.sees(f"{actions_left} actions left", ".prompt")
    assert visitor.caught_up()["seats"][seat]["city"] == city


def test_a_way_stops_at_news_and_only_then(visitor):
    visitor.sit_at(hunt([], city="milan", actions_left=6), **TERRORIST, hands="open")
    visitor.click_city("new_york")
    visitor.sees("Searches for the Bio-Terrorist", ".way")
    visitor.press("route-london-new_york")
    stands_in(visitor, "new_york", 4)

    visitor.sit_at(hunt([], city="london"), **TERRORIST)
    go(visitor, "new_york", "route-london-new_york")
    visitor.page.wait_for_selector(".dock [data-key=capture]")
    stands_in(visitor, "london", 3)
    visitor.api("POST", f"{visitor.game}/abandon", token=visitor.token())
    expect(visitor.page.locator(".in-force [data-key=terrorist]")).to_have_text(
        "Bio-Terrorist · London"
    )

    partner = {"role": "scientist", "city": "london", "hand": ["london"]}
    tokens = visitor.sit_at(pair("medic", partner=partner), hands="private")
    go(visitor, "new_york", "route-london-new_york")
    visitor.sees("Take a card London · from Scientist", ".controls")
    stands_in(visitor, "london", 3)

    visitor.page.goto(f"{visitor.page.url}#seat={tokens[1]}")
    visitor.page.wait_for_url(lambda url: "#" not in url)
    visitor.caught_up()
    visitor.press("take_card")
    visitor.sees("Medic could take London from you, and so sees", ".dock")


def test_a_way_asks_what_the_hospital_takes_and_goes_round_the_governments_hold(visitor):
    cubes = {"london": {"blue": 1, "red": 1}}
    visitor.sit_at(pair("scientist", mobile_hospital=True, cubes=cubes), **BRINK)
    go(visitor, "new_york", "route-london-new_york")
    visitor.press("answer-red")
    stands_in(visitor, "new_york", 2)
    assert visitor.view()["cubes"] == {"london": {"blue": 1}}

    virulent = {"strain": "blue", "drawn": ["government_interference"]}
    cubes = {"london": {"blue": 1}, "paris": {"blue": 1}}
    position = pair("scientist", virulent=virulent, cubes=cubes, actions_left=5, epidemics_drawn=1)
    visitor.sit_at(position, **BRINK, challenges=["virulent_strain"])
    visitor.click_city("new_york")
    visitor.sees("Via Madrid · treating first in Paris3 actions", ".way")
    visitor.press("route-madrid-new_york")
    stands_in(visitor, "new_york", 2)


def test_the_dispatcher_takes_a_teammate_the_whole_way_unless_that_is_declined(visitor):
    tokens = visitor.sit_at(pair("dispatcher", actions_left=6), **BRINK)

    def answer(kind, to):
        visitor.sees(f"→ {to}", ".proposal")
        visitor.api("POST", f"{visitor.game}/commands", {"type": kind}, tokens[1])

    go(visitor, "cairo", "pawn-1", "route-khartoum-cairo")
    answer("accept", "Khartoum")
    answer("accept", "Cairo")
    stands_in(visitor, "cairo", 4, seat=1)
    go(visitor, "lagos", "route-khartoum-lagos")
    answer("decline", "Khartoum")
    visitor.sees("has declined", ".dock")
    stands_in(visitor, "cairo", 4, seat=1)


def test_the_troubleshooter_keeps_her_card_and_the_cdc_does_not(visitor):
    seats = [{"role": "troubleshooter", "city": "paris", "hand": ["lima"]}]
    position = pair("medic", cdc={"hand": ["cairo"]}) | {"seats": seats}
    visitor.sit_at(position, expansions=["on_the_brink", "in_the_lab"], mode="solo")
    visitor.click_city("lima")
    visitor.sees("show Lima, and keep it", ".way[data-key=direct_flight]")
    visitor.api("POST", f"{visitor.game}/commands", {"type": "end_actions"}, visitor.token())
    visitor.sees("The CDC’s action", ".prompt")
    visitor.click_city("cairo")
    visitor.sees("discard Cairo", ".way[data-key=direct_flight]")
