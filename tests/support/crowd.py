"""Many clients playing at once through whatever befalls the service, and an audit afterwards."""

import random
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import requests

import fourcures

from .waiting import wait_until

_PATIENCE_SECONDS = 90
BOTS = ["heuristic", "random"]


class Caller:
    """Retries as the docs tell a client to: the same key, until there is an answer."""

    def __init__(self, *urls):
        self.urls = urls
        self.session = requests.Session()
        self.session.trust_env = False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.session.close()

    def __call__(self, method, path, body=None, token=None, expect=(200, 201)):
        headers = {"Idempotency-Key": str(uuid.uuid4())} if method == "POST" else {}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                url = random.choice(self.urls) + path
                reply = self.session.request(method, url, json=body, headers=headers, timeout=30)
            except requests.RequestException:
                time.sleep(0.05)
                continue
            if reply.status_code != 503:
                assert reply.status_code in expect, f"{method} {path}: {reply.text}"
                return reply.json()
            assert "Retry-After" in reply.headers
            time.sleep(0.05)
        raise TimeoutError(f"{method} {path} got no answer")

    def events(self, game_id):
        events = []
        path = f"/v1/games/{game_id}/events?after="
        while page := self("GET", f"{path}{len(events)}")["events"]:
            events += page
        return events

    def finished(self, game_id):
        def view_at_the_end():
            view = self("GET", f"/v1/games/{game_id}")
            return view if view["status"] != "playing" else None

        return wait_until(view_at_the_end, f"game {game_id} to end", _PATIENCE_SECONDS, pause=0.2)


@dataclass
class Played:
    """What a client was told about one game."""

    id: str
    host_token: str
    tokens: dict = field(default_factory=dict)
    moves: list = field(default_factory=list)
    events: list = field(default_factory=list)


class Crowd:
    """People who play two seats, people beside a bot, and games of bots alone."""

    def __init__(self, *urls, size=6):
        self.urls = urls
        self.games, self.bot_games = [], []
        self._moves_by_person = [0] * size
        self._leaving = threading.Event()
        self._pool = ThreadPoolExecutor(size)

    def __enter__(self):
        self._people = [self._pool.submit(self._play, n) for n in range(len(self._moves_by_person))]
        return self

    def __exit__(self, failure, *_):
        self._leaving.set()
        self._pool.shutdown()
        if not failure:
            self._raise_failures()

    def start_bot_games(self, count):
        seats = [{"bot": bot} for bot in BOTS]
        with Caller(*self.urls) as call:
            for _ in range(count):
                options = {"seats": seats, "seed": f"bots-{len(self.bot_games)}"}
                self.bot_games.append(call("POST", "/v1/games", options)["id"])

    def wait_for_moves(self, count=3):
        """Until each person has had so many more moves acknowledged."""
        goals = [made + count for made in self._moves_by_person]

        def reached():
            self._raise_failures()
            return all(map(int.__ge__, self._moves_by_person, goals))

        wait_until(reached, "everybody to move", _PATIENCE_SECONDS)

    def audit(self):
        with Caller(*self.urls) as call:
            for game in self.games:
                _audit_people(call, game)
            for game_id in self.bot_games:
                _audit_bots(call, game_id)

    def _raise_failures(self):
        for person in self._people:
            if person.done():
                person.result()

    def _play(self, person):
        rng = random.Random(person)
        seats = [{}, {"bot": "heuristic"} if person % 2 else {}]
        with Caller(*self.urls) as call:
            while not self._leaving.is_set():
                view = call("POST", "/v1/games", {"seats": seats, "seed": str(rng.random())})
                game = Played(view["id"], view["host_token"])
                self.games.append(game)
                for _ in range(seats.count({})):
                    taken = call("POST", f"/v1/games/{game.id}/seats", {})
                    game.tokens[taken["seat"]] = taken["token"]
                before = self._moves_by_person[person]
                while not self._leaving.is_set() and _take_a_turn(call, game, rng):
                    self._moves_by_person[person] = before + len(game.moves)


def _take_a_turn(call, game, rng):
    """Makes a move or waits for the bot's. False once the game is over."""
    path = f"/v1/games/{game.id}"
    view = call("GET", path)
    mine = [seat for seat in view["waiting_for"] if seat in game.tokens]
    if not mine:
        return view["status"] == "playing" and call("GET", f"{path}?after={view['version']}&wait=1")
    token = game.tokens[mine[0]]
    if legal := call("GET", path, token=token)["legal"]:
        command = rng.choice(legal)
        # The bot may move first, and make ours illegal.
        reply = call("POST", f"{path}/commands", command, token, expect=(200, 409))
        if "events" in reply:
            game.moves.append({"seat": mine[0], "command": command})
            game.events += reply["events"]
    return True


def _audit_people(call, game):
    """The moves that stand are those acknowledged: none lost, none doubled, none unreported."""
    call("POST", f"/v1/games/{game.id}/abandon", {}, game.host_token, expect=(200, 409))
    record = _replayed_record(call, game.id)
    assert [move for move in record["moves"] if move["seat"] in game.tokens] == game.moves
    stored = call.events(game.id)
    assert [event["version"] for event in stored] == list(range(1, len(stored) + 1))
    assert [stored[event["version"] - 1] for event in game.events] == game.events


def _audit_bots(call, game_id):
    """The game is, move for move, the one that its seed gives in this process."""
    call.finished(game_id)
    record = _replayed_record(call, game_id)
    played_here = fourcures.play(BOTS, seed=record["options"]["seed"])
    assert fourcures.Game.from_record(record).record()["moves"] == played_here.record()["moves"]


def _replayed_record(call, game_id):
    record = call("GET", f"/v1/games/{game_id}/record")
    replay = fourcures.Game(**record["options"])
    for move in record["moves"]:
        replay.play(move["seat"], move["command"])
    view, expected = call("GET", f"/v1/games/{game_id}"), replay.view()
    assert [seat["city"] for seat in view["seats"]] == [seat.city for seat in expected.seats]
    assert (view["turn"], view["outbreaks"]) == (expected.turn, expected.outbreaks)
    assert view["status"] == ("abandoned" if replay.status == "playing" else replay.status)
    return record
