"""A whole game in Debian's Firefox, which Playwright cannot drive. It runs only on request."""

import os
import shutil
import socket
from random import Random

import pytest

from fourcures_bots.bot import without_says
from fourcures_bots.heuristic import Heuristic
from fourcures_engine.wire.commands import command_to_json
from fourcures_engine.wire.views import view_from_json
from tests.support.waiting import wait_until
from tests.web.visitor import Visitor

pytestmark = [
    pytest.mark.skipif(not os.environ.get("FIREFOX"), reason="set FIREFOX=firefox-esr"),
    # Mozilla's driver uses deprecated modules and leaves files open.
    pytest.mark.filterwarnings("ignore"),
]

_NOTHING_HELD = "return !document.getAnimations().some(({id}) => id === 'hold')"


class Page:
    """As much of Playwright's page as a visitor needs to make moves."""

    def __init__(self, firefox):
        self.firefox = firefox

    @property
    def url(self):
        return self.firefox.get_url()

    def evaluate(self, expression):
        return self.firefox.execute_script(f"return {expression}")

    def query_selector(self, selector):
        return self.firefox.find_elements("css selector", selector)

    query_selector_all = query_selector

    def wait_for_selector(self, selector):
        return wait_until(lambda: self.query_selector(selector), selector)[0]

    def click(self, selector):
        self.wait_for_selector(selector)
        wait_until(lambda: self.firefox.execute_script(_NOTHING_HELD), "the controls")
        self.wait_for_selector(selector).click()


class FirefoxVisitor(Visitor):
    def __init__(self, firefox, url):
        self.url, self.page = url, Page(firefox)

    def play(self, command):
        before = self.view()
        self._begin(command, before)
        self._answer_questions(command)
        made = wait_until(lambda: self.moves_since(before["version"]), f"the move {command}")
        assert made[0]["type"] == command["type"]


@pytest.fixture
def firefox(tmp_path):
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    program = os.path.realpath(shutil.which(os.environ["FIREFOX"]))
    log = str(tmp_path / "firefox.log")
    browser = Marionette(bin=program, port=port, headless=True, gecko_log=log)
    browser.start_session()
    browser.set_window_rect(width=1440, height=1000)
    yield browser
    browser.cleanup()


def test_a_game_is_played_and_replayed(firefox, service_url):
    visitor = FirefoxVisitor(firefox, service_url)
    seats = [{}, {"bot": "heuristic"}, {"bot": "heuristic"}]
    game = visitor.api("POST", "/v1/games", {"seats": seats, "seed": "web"})
    firefox.navigate(f"{service_url}/games/{game['id']}")
    visitor.page.evaluate("localStorage.setItem('fourcures.v1.pace', '\"instant\"')")
    visitor.press("sit-0")
    visitor.page.wait_for_selector(".hand")
    while (view := visitor.caught_up())["status"] == "playing":
        visitor.page.wait_for_selector(".table[data-state=deciding]")
        seen = view_from_json(visitor.view(visitor.token()))
        visitor.play(command_to_json(Heuristic().choose(without_says(seen), Random(0))))
    visitor.page.wait_for_selector(".slider")
    assert f"Turns: {view['turn']} " in visitor.page.wait_for_selector(".dock").text
    visitor.press("back")
    visitor.page.wait_for_selector("[data-key=fork]:enabled")
