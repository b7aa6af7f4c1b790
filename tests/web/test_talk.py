"""Signals, bots' reasons, and who can see a hand."""

from playwright.sync_api import expect

from fourcures_engine.messages.reasons import worded_reason
from tests.support.api import Api
from tests.support.waiting import wait_until
from tests.web.clipping import clipped_on_any_screen
from tests.web.positions import CROWDED, pair
from tests.web.visitor import PHONE


def say(visitor, key):
    """Presses a signal's button, and gives the command that was sent."""
    with visitor.page.expect_response("**/commands?*") as reply:
        visitor.press(f"say-{key}")
    assert reply.value.ok, reply.value.text()
    visitor.caught_up()
    return reply.value.request.post_data_json


def hand_to_bot(visitor, seat):
    visitor.api("PUT", f"{visitor.game}/seats/{seat}", {"bot": "heuristic"}, visitor.host_token())
    visitor.caught_up()


def test_every_kind_of_signal_is_made_by_pointing_and_stands_on_the_map(visitor):
    page = visitor.page
    tokens = visitor.sit_at(CROWDED | {"diseases": {"yellow": "cured"}}, hands="private")
    visitor.press("signal")
    expect(page.locator("[data-key=say-collecting-yellow]")).to_have_count(0)
    say(visitor, "collecting-blue")
    visitor.press("signal-to-1")
    visitor.click_city("tokyo")
    say(visitor, "meet-1")
    visitor.click_city("essen")
    visitor.press("signal-here")
    say(visitor, "treat")
    assert visitor.view()["signals"] == [
        {"seat": 0, "turn": 1, "kind": "collecting", "color": "blue"},
        {"seat": 0, "turn": 1, "kind": "meet", "teammate": 1, "city": "tokyo"},
        {"seat": 0, "turn": 1, "kind": "treat", "city": "essen"},
    ]
    places = page.eval_on_selector_all(".map-signal", "all => all.map((one) => one.dataset.at)")
    assert places == ["paris", "tokyo", "essen"]
    visitor.sees("Medic, meet me in Tokyo.", ".team")
    expect(page.locator(".badge")).to_have_count(0)

    visitor.press("signal")
    visitor.press("forecast", ".hand")
    visitor.press("san_francisco", ".hand")
    say(visitor, "holding")
    assert visitor.view()["seats"][0]["known"] == ["forecast", "san_francisco"]
    told = {"type": "say", "kind": "holding", "cards": ["osaka"]}
    visitor.api("POST", f"{visitor.game}/commands", told, tokens[1])
    expect(page.locator(".member .chips").first).to_have_text("Osaka2 hidden cards")
    expect(page.locator(".badge")).to_have_text("1")

    for language in ("ru", "ja"):
        visitor.choose_language(language)
        visitor.press("signal")
        visitor.click_city("essen")
        assert clipped_on_any_screen(page) == {}, language
    visitor.sees("東京で合流しましょう。", "#panel-log")
    visitor.press("signal")
    page.set_viewport_size(PHONE)
    assert say(visitor, "never_mind") == {"type": "say", "kind": "never_mind"}
    expect(page.locator(".map-signal, .standing")).to_have_count(0)


def test_a_person_listens_and_is_told_a_plan_in_words_and_bots_plans_are_no_noise(visitor):
    page = visitor.page
    tokens = visitor.sit_at(CROWDED)
    visitor.press("signal")
    assert say(visitor, "listening") == {"type": "say", "kind": "listening"}
    steps = [{"type": "drive", "to": "essen"}, {"type": "treat", "color": "blue"}]
    plan = {"type": "say", "kind": "plan", "steps": steps}
    for seat, signal in [(2, {"type": "say", "kind": "listening"}), (3, plan | {"teammate": 2})]:
        visitor.api("POST", f"{visitor.game}/commands", signal, tokens[seat])
        hand_to_bot(visitor, seat)
    visitor.api("POST", f"{visitor.game}/commands", plan | {"teammate": 0}, tokens[1])
    told = "Dispatcher, I count on this in your turn: Drive or ferry → Essen, Treat  blue."
    expect(page.locator(".team .standing")).to_have_text(
        ["If you count on something from me, say so.", told]
    )
    expect(page.locator(".dock .standing")).to_have_text(f"Medic · {told}")
    expect(page.locator(".map-signal")).to_have_count(0)
    visitor.sees("Drive or ferry · Essen", "#panel-chat")
    visitor.play(steps[0])
    visitor.sees("in your turn: Treat", ".dock")


def test_a_hand_is_shown_with_one_click_and_its_next_player_is_told(visitor, new_visitor):
    position = pair("medic", ["cairo"])
    position["seats"].append({"role": "scientist", "city": "lima"})
    visitor.sit_at(position, hands="private")
    hand_to_bot(visitor, 2)
    visitor.sees("The bots play better when they know your cards.", ".dock")
    visitor.press("show-my-hand")
    visitor.sees("Your hand is public", ".dock")
    visitor.api("PUT", f"{visitor.game}/seats/0", {"bot": None}, visitor.host_token())

    heir = new_visitor(screen=PHONE)
    heir.page.goto(visitor.page.url)
    heir.press("open-seat")
    expect(heir.page.locator(".seating li").first).to_contain_text("hand shown")
    heir.press("sit-0")
    heir.sees("Your hand is public", ".dock")


def test_a_bots_request_has_its_reason_and_its_lines_are_no_unread_chat(new_visitor):
    visitor = new_visitor(language="fr")
    page = visitor.page
    blue = {"role": "scientist", "city": "paris", "hand": ["essen", "london", "madrid"]}
    position = pair("medic", ["paris"], partner=blue, stations=["paris"], active=1)
    visitor.sit_at(position)
    hand_to_bot(visitor, 1)
    events = visitor.api("GET", f"{visitor.game}/events")["events"]
    reason = worded_reason([e for e in events if e["type"] == "reason_given"][-1]["message"], "fr")
    expect(page.locator(".proposal .reason")).to_have_text(reason)
    visitor.sees(reason, "#panel-log")

    # Until the worker has loaded the planner, and perhaps compiled it, a hint gets a 503.
    api, token = Api(visitor.url), visitor.token()
    wait_until(
        lambda: api.post(f"{visitor.game}/hints", token=token).status != 503, "a hint", 600, pause=1
    )
    visitor.caught_up()
    with page.expect_response("**/hints?*") as reply:
        visitor.press("hint")
    visitor.sees(worded_reason(reply.value.json()["message"], "fr"), ".prompt")
    visitor.press("cancel")
    visitor.press("accept")
    visitor.caught_up()
    assert page.locator(".message.automatic").count() > 1
    expect(page.locator(".badge")).to_have_count(0)


def test_a_silent_game_without_hints_offers_neither(visitor, new_visitor):
    page = visitor.page
    options = {"seats": [{}, {}], "talk": "none", "hints": False, "hands": "private"}
    page.goto(f"{visitor.url}/games/{visitor.api('POST', '/v1/games', options)['id']}")
    visitor.sees("Table talkNoneHintsNone", ".waiting-room")
    visitor.press("sit-0")
    page.wait_for_selector("[data-key=leave-0]")
    expect(page.locator("[data-key=bot-0]")).to_have_count(0)
    visitor.api("POST", f"{visitor.game}/seats", {"seat": 1})
    page.wait_for_selector(".hand .card")
    visitor.click_city("paris")
    visitor.press("settings")
    offers = "[data-key^=signal], [data-key^=show], [data-key=hint], .say input"
    expect(page.locator(offers)).to_have_count(0)
    visitor.sees("This game is played in silence.", "#panel-chat")


def test_pointing_at_a_teammate_s_card_asks_for_it(visitor):
    visitor.sit_at(pair("medic", partner={"role": "scientist", "hand": ["madrid", "airlift"]}))
    expect(visitor.page.locator("[data-key=ask-for-airlift]")).to_have_count(0)
    visitor.press("ask-for-madrid")
    said = {"type": "say", "kind": "meet", "teammate": 1, "city": "madrid", "card": "madrid"}
    assert say(visitor, "meet-1-madrid") == said
    visitor.sees("so that Madrid can change hands", ".standing")
