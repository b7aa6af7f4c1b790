"""Spectators, chat, bots that stand in, lost connections and refusals."""

from playwright.sync_api import expect

from tests.support.waiting import wait_until
from tests.web.positions import pair

MARKUP = "<img src=x onerror=alert(1)>{seat}"


def test_names_and_chat_stay_text_for_a_spectator(visitor, new_visitor):
    visitor.start(["bot:heuristic"], name=MARKUP)
    spectator = new_visitor()
    spectator.page.goto(visitor.page.url)
    visitor.press("tab-chat")
    visitor.page.fill("[name=text]", "<script>alert(2)</script> medic")
    visitor.page.keyboard.press("Enter")

    spectator.sees(f"{MARKUP}: <script>alert(2)</script> medic", "#panel-log")
    spectator.sees(MARKUP, ".team")
    expect(spectator.page.locator(".side img, .side script, .hand")).to_have_count(0)
    expect(spectator.page.locator("[name=text]")).to_have_count(0)


def test_a_bot_stands_in_and_the_host_opens_a_seat(visitor, new_visitor):
    guest = new_visitor()
    visitor.start(["friend"])
    guest.page.goto(visitor.page.url)
    guest.press("sit-1")
    guest.page.wait_for_selector(".hand")

    guest.press("seats")
    guest.press("bot-1")
    guest.page.select_option("[name=stand-in]", "heuristic")
    guest.press("sure")
    expect(guest.page.locator("[data-key=back-1]")).to_be_visible()
    guest.page.keyboard.press("Escape")
    visitor.sees("The bot heuristic now plays for", "#panel-log")
    guest.press("take-back")
    visitor.sees("is back at the table", "#panel-log")

    visitor.press("seats")
    visitor.press("free-1")
    visitor.press("sure")
    guest.sees("The host has opened your seat.", "#notices")
    expect(guest.page.locator(".hand")).to_have_count(0)
    guest.press("open-seat")
    guest.press("sit-1")
    guest.page.wait_for_selector(".hand")


def test_settings_reach_the_service_and_the_language_is_remembered(visitor):
    page = visitor.page
    visitor.sit_at(pair("medic"))
    visitor.press("settings")
    page.select_option("[name=windows]", "never")
    wait_until(lambda: visitor.view()["seats"][0]["preferences"]["windows"] == "never", "that")
    page.select_option("[name=language]", "nl")
    visitor.sees("Jouw beurt, Arts", ".prompt")
    page.reload()
    visitor.sees("Het spel begint. Arts mag eerst.", "#panel-log")
    page.on("dialog", lambda question: question.accept())
    visitor.press("settings")
    visitor.press("abandon")
    visitor.sees("Afgebroken", ".dock")


def test_a_reload_a_dropped_connection_and_a_lost_reply_lose_nothing(visitor):
    page = visitor.page
    tokens = visitor.sit_at(pair("scientist", active=1, cubes={"paris": {"blue": 3}}))
    page.context.set_offline(True)
    visitor.sees("Connection lost", ".bar")
    for command in ({"type": "drive", "to": "kinshasa"}, {"type": "end_actions"}):
        visitor.api("POST", f"{visitor.game}/commands", command, tokens[1])
    page.context.set_offline(False)
    visitor.sees("Your turn", ".prompt")
    expect(page.locator(".offline")).to_have_count(0)
    expect(page.get_by_text("Researcher drives from Lagos to Kinshasa.")).to_have_count(1)

    log = page.inner_text("#panel-log")
    page.reload()
    visitor.sees("Your turn", ".prompt")
    assert page.inner_text("#panel-log") == log

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    version = visitor.view()["version"]
    page.route("**/commands*", lose_the_reply, times=1)
    visitor.press("treat-blue")
    visitor.sees("3 actions left", ".prompt")
    assert visitor.moves_since(version) == [{"type": "treat", "color": "blue"}]
    expect(page.locator(".notice")).to_have_count(0)


def test_mistakes_are_explained(new_visitor):
    visitor = new_visitor(language="fr")
    page = visitor.page
    page.goto(f"{visitor.url}/games/{'a' * 24}")
    visitor.sees("Le lien est incomplet")

    tokens = visitor.sit_at(pair("medic"))
    illegal_move = '{"type": "drive", "to": "osaka"}'
    page.route("**/commands*", lambda route: route.continue_(post_data=illegal_move))
    visitor.click_city("milan")
    visitor.press("drive")
    visitor.sees("Aucune route ne relie Paris et Osaka", "#notices")
    assert visitor.view(tokens[0])["actions_left"] == 4
