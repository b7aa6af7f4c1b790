"""Games among people who come and go: a live front page, being called, and playing again."""

import re

import requests
from playwright.sync_api import expect

from fourcures_engine.core.picture import marks
from tests.web.front_pages import assert_nothing_is_clipped
from tests.web.positions import pair

OWN = "[data-key=your_games] .line"
# A browser without a window shows none, and its pages always have the focus.
NOTIFICATIONS = """
window.shown = [];
document.hasFocus = () => false;
window.Notification = class {
  static permission = "granted";
  static requestPermission = async () => "granted";
  constructor(title, { body }) { shown.push(`${title}: ${body}`); }
};"""


def end_turn(visitor, game, token):
    visitor.api("POST", f"{game}/commands", {"type": "end_actions"}, token)


def test_your_games_follow_a_slow_game_from_its_open_seat_to_your_turn(visitor):
    page = visitor.page
    page.add_init_script(NOTIFICATIONS)
    page.goto(visitor.url)
    page.fill("[name=name]", "Ada")
    page.select_option("[name=seat-1]", "friend")
    page.select_option("[name=seat-2]", "nobody")
    page.click("summary")
    page.fill("[name=seed]", "slow")
    page.select_option("[name=move_seconds]", "30")
    page.check("[name=slow]")
    visitor.press("start")
    visitor.sees("No stops for events", ".waiting-room")
    game, ada, host = visitor.game, visitor.token(), visitor.host_token()
    page.goto(visitor.url)
    visitor.sees("1 open seat", OWN)
    page.check("[name=notify]")

    bob = visitor.api("POST", f"{game}/seats", {"name": "Bob"})["token"]
    view = visitor.api("GET", game)
    assert view["deadline"] is None
    assert {tuple(seat["preferences"].values()) for seat in view["seats"]} == {("never", "auto")}
    if view["active"] == 0:
        end_turn(visitor, game, ada)
    visitor.sees(re.compile("Waiting for Bob.*In play"), OWN)
    expect(page).to_have_title("Four Cures")
    page.evaluate("shown.length = 0")
    end_turn(visitor, game, bob)
    visitor.sees("Your turn", OWN)
    expect(page).to_have_title("● Your turn · Four Cures")
    assert page.evaluate("shown") == ["Your turn · Four Cures: Ada, Bob"]
    assert_nothing_is_clipped(page)
    visitor.api("PUT", f"{game}/seats/0", {"bot": None}, host)
    visitor.api("POST", f"{game}/seats", {"name": "Eve"})
    visitor.sees("Eve, Bob", OWN)
    expect(page).to_have_title("Four Cures")


def test_a_games_tab_notifies_only_those_who_asked(visitor):
    page = visitor.page
    page.add_init_script(NOTIFICATIONS)
    position = pair("medic", active=1)
    tokens = visitor.sit_at(position, slow=True)
    end_turn(visitor, visitor.game, tokens[1])
    expect(page).to_have_title(re.compile("Your turn"))
    assert page.evaluate("shown") == []
    visitor.press("settings")
    page.check("[name=notify]")
    end_turn(visitor, visitor.game, tokens[0])
    expect(page).to_have_title("Four Cures")
    end_turn(visitor, visitor.game, tokens[1])
    expect(page).to_have_title(re.compile("Your turn"))
    assert [text[:10] for text in page.evaluate("shown")] == ["Four Cures", "Your turn "]


def test_chat_goes_on_and_one_click_each_brings_everybody_to_the_rematch(visitor, new_visitor):
    guest = new_visitor()
    visitor.start(["friend"])
    guest.page.goto(old := visitor.page.url)
    guest.press("sit-1")
    guest.page.wait_for_selector(".hand")
    visitor.api("POST", f"{visitor.game}/abandon", token=visitor.token())
    guest.press("back", ".slider")
    visitor.page.wait_for_selector(".result")
    visitor.press("tab-chat")
    visitor.page.fill("[name=text]", "again?")
    visitor.page.keyboard.press("Enter")
    guest.sees("again?", "#panel-chat")
    visitor.sees("again?", "#panel-log")
    expect(visitor.page.locator(".result")).to_be_visible()

    visitor.press("rematch")
    visitor.sees("not here yet", ".team")
    guest.sees("Ada asks for a rematch.", ".dock")
    expect(guest.page).to_have_title(re.compile("Rematch"))
    guest.press("rematch")
    guest.page.wait_for_selector(".hand")
    assert guest.page.url == visitor.page.url != old
    assert [person.view(person.token())["you"] for person in (visitor, guest)] == [0, 1]
    expect(visitor.page.locator(".team")).not_to_contain_text("not here yet")
    visitor.api("POST", f"{visitor.game}/abandon", token=visitor.host_token())


def test_a_games_link_has_its_picture_as_a_preview(service_url):
    game = requests.post(f"{service_url}/v1/games", json={}, timeout=60).json()["id"]

    def images(path, **headers):
        html = requests.get(service_url + path, headers=headers, timeout=60).text
        return re.findall(r'property="og:image" content="([^"]+)"', html)

    (image,) = images(f"/games/{game}")
    assert requests.get(image, timeout=60).headers["Content-Type"] == "image/png"
    assert images(f"/games/{game}", **{"X-Forwarded-Proto": "https"}) == [f"https{image[4:]}"]
    assert images('/games/"><b>') == images("/") == []


def test_the_picture_has_the_pages_colors(service_url):
    styles = requests.get(f"{service_url}/static/css/base.css", timeout=60).text
    assert dict(re.findall(r"\.(\w+) {\s+--hue: (#\w+);", styles)) == marks.HUES
