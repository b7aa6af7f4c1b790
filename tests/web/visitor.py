"""A person at the browser table, who makes any command by clicking."""

import json
import os
import re

import pytest
import requests
from playwright.sync_api import expect

from tests.support.waiting import wait_until

PATIENCE_MS = 60_000
LAPTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}

_MOVES = {"drive", "direct_flight", "charter_flight", "shuttle_flight", "dispatch"}
_EVENTS = {"airlift", "forecast", "government_grant", "one_quiet_night", "resilient_population"}
_ASKED_IN_ORDER = ("pawn", "to", "city", "seat", "card", "replace")

# Painting the coasts takes much of the browser's time, and nothing can be clicked on them.
_NO_SCENERY = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".graticule, .shallows, .land { display: none }");
    document.adoptedStyleSheets = [sheet];
}"""

# The page sleeps by handing a promise's own function to a timer; its time-outs stay as they are.
_SHORT_SLEEPS = """{
    const set = setTimeout;
    window.setTimeout = (wake, ms) => set(wake, `${wake}`.includes("[native code]") ? ms / 8 : ms);
}"""


def require(found, reason):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


class Visitor:
    def __init__(self, browser, url, screen=LAPTOP, language="en", pace="instant", guarded=False):
        """Unless `guarded`, the page paints no coasts and holds no new control, to save time."""
        self.url, self.faults = url, []
        context = browser.new_context(viewport=screen, locale=language, reduced_motion="reduce")
        context.add_init_script(f"localStorage.setItem('fourcures.v1.pace', '\"{pace}\"')")
        if not guarded:
            context.add_init_script("Element.prototype.animate = () => {}")
            context.add_init_script(_NO_SCENERY)
        context.set_default_timeout(PATIENCE_MS)
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note_complaint)

    def poll_often(self):
        """Spares a test the seconds between the page's polls."""
        self.page.context.add_init_script(_SHORT_SLEEPS)

    def note_addresses(self):
        """A list that grows by each address that the page asks for, which slows every load."""
        addresses = []
        self.page.on("request", lambda request: addresses.append(request.url))
        return addresses

    def _note_complaint(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def start(self, teammates, name="Ada", **fields):
        """Starts a game from the front page."""
        self.page.goto(self.url)
        self.page.fill("[name=name]", name)
        for seat, sitter in enumerate([*teammates, "nobody", "nobody"][:3], 1):
            self.page.select_option(f"[name=seat-{seat}]", sitter)
        self.page.click("summary")
        self.page.fill("[name=seed]", fields.pop("seed", "web"))
        self.page.set_checked("[name=listed]", fields.pop("listed", False))
        for field, value in fields.items():
            self.page.select_option(f"[name={field}]", value)
        self.press("start")
        self.page.wait_for_selector(".table[data-state]")

    def sit_at(self, position, seats=(0,), bots=None, **options):
        """Opens a position, holding some of its seats. The others' tokens come back."""
        options |= {"position": position, "seats": bots and [{"bot": bot} for bot in bots]}
        game = self.api("POST", "/v1/games", {"seed": "web", **options})
        tokens = {
            seat: self.api("POST", f"/v1/games/{game['id']}/seats", {"seat": seat})["token"]
            for seat, occupant in enumerate(game["seats"])
            if occupant["open"]
        }
        keys = {"host": game["host_token"], "seats": {seat: tokens[seat] for seat in seats}}
        if not self.page.url.startswith(self.url):
            self.page.goto(f"{self.url}/static/icon.svg")
        stored = json.dumps({game["id"]: keys})
        self.page.evaluate("keys => localStorage.setItem('fourcures.v1.games', keys)", stored)
        self.page.goto(f"{self.url}/games/{game['id']}")
        self.caught_up()
        return tokens

    def api(self, method, path, body=None, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        reply = requests.request(method, self.url + path, json=body, headers=headers, timeout=60)
        assert reply.ok, reply.text
        return reply.json()

    @property
    def game(self):
        return "/v1/games/" + self.page.url.rpartition("/")[2]

    def _keys(self):
        games = json.loads(self.page.evaluate("localStorage.getItem('fourcures.v1.games')"))
        return games[self.game.rpartition("/")[2]]

    def token(self):
        return next(iter(self._keys()["seats"].values()))

    def host_token(self):
        return self._keys()["host"]

    def view(self, token=None):
        return self.api("GET", self.game, token=token)

    def moves_since(self, version):
        events = self.api("GET", f"{self.game}/events?after={version}")["events"]
        return [event["command"] for event in events if event["type"] == "move_made"]

    def caught_up(self):
        """Waits until no bot has a move to make and the page shows that, and gives the view."""

        def at_rest():
            view = self.view()
            deciding = [] if view.get("reveal") else view["waiting_for"]
            return not any(view["seats"][seat]["bot"] for seat in deciding) and view

        view = wait_until(at_rest, "the bots")
        # Opening a game with a clock sets a preference, so the page may be one version ahead.
        versions = (f"[data-version='{view['version'] + ahead}']" for ahead in range(2))
        self.page.wait_for_selector(f".table[aria-busy=false]:is({','.join(versions)})")
        return view

    def await_planner(self):
        """It may have to be compiled, and until then a hint is refused."""
        hints, headers = f"{self.url}{self.game}/hints", {"Authorization": f"Bearer {self.token()}"}
        while (reply := requests.post(hints, headers=headers, timeout=60)).status_code == 503:
            assert reply.json()["code"] == "hint_not_ready"

    def press(self, key, within="body"):
        self.page.click(f"{within} button[data-key='{key}']")

    def ask_why(self, key, within=".dock"):
        """Presses a grey button, and gives what the page then says."""
        self.page.evaluate("document.getElementById('notices').replaceChildren()")
        self.page.click(f"{within} button[data-key='{key}']", force=True)
        return self.page.inner_text(".notice")

    def choose_language(self, language):
        self.press("settings")
        self.page.select_option("[name=language]", language)
        self.page.wait_for_selector(f"html[lang={language}]")
        self.page.keyboard.press("Escape")

    def click_city(self, city):
        self.page.click(f"[data-city={city}] .spot")

    def sees(self, text, within="body"):
        pattern = text if isinstance(text, re.Pattern) else re.compile(re.escape(text))
        expect(self.page.locator(within)).to_contain_text(pattern)

    def play(self, command):
        """Clicks until the command is sent, and checks that the service got just that."""
        before = self.view()
        with self.page.expect_response(re.compile("/commands")) as reply:
            self._begin(command, before)
            self._answer_questions(command)
        assert reply.value.ok, reply.value.text()
        assert _unordered(self.moves_since(before["version"])[0]) == _unordered(command)

    def _begin(self, command, view):
        kind = command["type"]
        if kind in _MOVES or kind == "operations_flight":
            self.click_city(command["to"])
            if view["seats"][view["active"]]["role"] == "dispatcher":
                self.press(f"pawn-{command.get('pawn', view['active'])}")
            self.press(kind, ".city-card")
        elif kind == "discard" or (kind in _EVENTS and "holder" not in command):
            self.press(command.get("card", kind), ".hand")
            if kind in _EVENTS and view["phase"] == "discard":
                self._press_if_there(kind)
        elif kind == "arrange":
            self._arrange(view["forecast"], command["order"])
        elif "holder" in command:
            self._press_if_there("ask")
            self.press(kind, ".controls")
        elif "color" in command:
            self.press(f"{kind}-{command['color']}", ".dock")
        else:
            self.press("pass-turn" if "until" in command else kind, ".dock")

    def _press_if_there(self, key):
        if self.page.query_selector(f".controls [data-key={key}]"):
            self.press(key, ".controls")

    def _answer_questions(self, command):
        for field in _ASKED_IN_ORDER:
            if field in command and self.page.query_selector(f".dock [data-question={field}]"):
                if field in ("to", "city", "replace"):
                    self.click_city(command[field])
                else:
                    self.press(f"answer-{command[field]}")
        if command["type"] == "cure":
            cards = self.page.query_selector_all(".card[aria-pressed=true]")
            chosen = {card.get_attribute("data-key") for card in cards}
            for card in chosen ^ set(command["cards"]):
                self.press(card, ".hand")
        if command["type"] in {*_EVENTS, "cure", "discard", "end_actions"}:
            self.press("confirm")

    def _arrange(self, shown, wanted):
        order = list(shown)
        for place, city in enumerate(wanted):
            for _ in range(order.index(city) - place):
                self.press(f"earlier-{city}")
            order.insert(place, order.pop(order.index(city)))
        self.press("arrange")


def _unordered(command):
    return command | {"cards": sorted(command.get("cards", ()))}
