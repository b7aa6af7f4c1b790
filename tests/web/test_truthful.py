"""Nothing on the table misleads: reasons, hints, odds, settings, clocks, names and replays."""

import re

from playwright.sync_api import expect

from tests.support.waiting import wait_until
from tests.web.positions import SIX_STATIONS, pair


def test_grey_controls_give_the_engines_reasons_and_a_decline_stays_on_show(visitor):
    page = visitor.page
    hand = ["milan", "essen", "resilient_population", "one_quiet_night"]
    position = pair("operations_expert", hand, "milan", {"city": "milan"}, stations=SIX_STATIONS)
    tokens = visitor.sit_at(position)
    assert visitor.ask_why("treat") == "There is no cube in your city."
    assert visitor.ask_why("cure").startswith("There is no station in Milan")
    assert visitor.ask_why("resilient_population") == "The infection discard pile is empty."
    visitor.press("build_station")
    visitor.sees("Which one moves?", ".prompt")
    expect(page.locator(".prompt")).not_to_contain_text("Needs")
    visitor.press("cancel")

    visitor.press("give_card")
    visitor.sees("Waiting for", ".prompt")
    assert "not your decision" in visitor.ask_why("one_quiet_night")
    visitor.api("POST", f"{visitor.game}/commands", {"type": "decline"}, tokens[1])
    visitor.sees("Researcher has declined: Give a card", ".dock")
    assert visitor.ask_why("share").startswith("Researcher has just declined")

    hint = {"bot": "planner", "command": {"type": "drive", "to": "paris"}, "win_chance": None}
    page.route("**/hints?*", lambda route: route.fulfill(json=hint))
    visitor.press("odds")
    visitor.press("hint")
    visitor.sees("planner would play", ".prompt")
    visitor.api("POST", f"{visitor.game}/commands", {"type": "one_quiet_night"}, tokens[0])
    visitor.sees("no card is drawn next", ".legend")
    expect(page.locator(".chance, .hinted, .declined, [data-key=follow]")).to_have_count(0)

    page.route("**/preferences?*", lambda route: route.fulfill(status=409, json={"detail": "No."}))
    visitor.press("settings")
    page.select_option("[name=consent]", "auto")
    visitor.sees("No.", "#notices")
    expect(page.locator("[name=consent]")).to_have_value("ask")


def test_the_log_keeps_each_name_and_strikes_out_only_moves_and_the_replay_shows_all(visitor):
    page = visitor.page
    tokens = visitor.sit_at(pair("medic", partner={"hand": ["tokyo"]}), hands="private")
    game, host = visitor.game, visitor.host_token()
    visitor.play({"type": "drive", "to": "milan"})
    for name in ("Bo", "Cy"):
        visitor.api("PUT", f"{game}/seats/1", {"bot": None}, host)
        tokens[1] = visitor.api("POST", f"{game}/seats", {"name": name})["token"]
        visitor.api("POST", f"{game}/chat", {"text": f"I am {name}"}, tokens[1])
    visitor.caught_up()
    visitor.press("undo")
    expect(page.locator(".undone")).to_have_text(["Medic drives from Paris to Milan."])
    visitor.sees(re.compile("Bo: I am Bo.*opens the seat of Bo.*Cy: I am Cy"), "#panel-log")
    expect(page.locator(".message .who")).to_have_text(["Bo", "Cy"])

    for seat in (0, 1):
        visitor.api("POST", f"{game}/commands", {"type": "end_actions"}, tokens[seat])
    visitor.sees("Cy draws ", "#panel-log")
    visitor.sees("hidden cards", ".team")
    visitor.api("POST", f"{game}/abandon", token=host)
    visitor.sees("Tokyo", ".team")
    expect(page.locator("#panel-log")).not_to_contain_text(re.compile(r"draws \d"))
    page.fill("[type=range]", "0")
    expect(page.locator(".team .chip")).to_have_text(["Tokyo"])


def test_the_clock_is_the_services_and_leaves_time_to_watch(new_visitor):
    visitor = new_visitor(pace="slow")
    page = visitor.page
    page.add_init_script("const now = Date.now; Date.now = () => now() + 3_600_000")
    tokens = visitor.sit_at(pair("medic", active=1), move_seconds=600)
    visitor.sees(re.compile(r"^(10:00|9:\d\d)$"), "[role=timer]")
    wait_until(lambda: visitor.view()["seats"][0]["preferences"].get("watch_seconds"), "the pace")
    visitor.api("POST", f"{visitor.game}/commands", {"type": "end_actions"}, tokens[1])
    visitor.press("skip")
    visitor.sees("Your turn", ".prompt")
    visitor.sees("10:00", "[role=timer]")


def test_seats_are_changed_left_and_carried_to_another_browser(new_visitor):
    guest, phone = new_visitor(), new_visitor()
    options = {"seats": [{}, {}, {}], "epidemics": 6, "move_seconds": 120}
    guest.page.goto(f"{guest.url}/games/{guest.api('POST', '/v1/games', options)['id']}")
    guest.sees(re.compile("6 epidemics.*Private.*2 minutes"), ".waiting-room")

    def open_seats():
        return [seat["open"] for seat in guest.view()["seats"]]

    for key in ("sit-0", "move-1", "also-2", "leave-2"):
        guest.press(key)
        guest.page.wait_for_selector("[aria-busy=false]")
    assert open_seats() == [True, False, False]
    guest.press("sure")
    guest.page.wait_for_selector("[data-key=move-2]")
    assert open_seats() == [True, False, True]
    expect(guest.page.locator(".notice")).to_have_count(0)

    guest.press("carry-1")
    phone.page.goto(guest.page.input_value("[name=seat_link]"))
    phone.page.wait_for_selector("[data-key=leave-1]")
    assert phone.page.url == guest.page.url
    assert phone.token() == guest.token()


_HIDDEN = """
delete AbortSignal.any;
Object.defineProperty(document, "hidden", {get: () => window.away === true});
window.look = (away) => {
    window.away = away;
    document.dispatchEvent(new Event("visibilitychange"));
};"""


def test_hidden_tabs_let_go_of_their_streams_and_still_call_their_player(visitor):
    first = visitor.page
    first.context.add_init_script(_HIDDEN)
    tokens = visitor.sit_at(pair("medic", active=1))
    page = first
    # A seventh stream would wait for ever for one of a browser's six connections.
    for _ in range(6):
        page.evaluate("look(true)")
        page = first.context.new_page()
        with page.expect_response("**/stream?*"):
            page.goto(first.url)
    visitor.api("POST", f"{visitor.game}/commands", {"type": "end_actions"}, tokens[1])
    expect(first).to_have_title(re.compile("Your turn"))
    with first.expect_response("**/stream?*"):
        first.evaluate("look(false)")
    expect(first.locator(".offline")).to_have_count(0)
