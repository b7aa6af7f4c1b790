"""An entrant as a test uses it, over `Api`, so that every reply is held to the contract."""

import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from .waiting import wait_until


def first_legal(view):
    """A quick way to lose: it ends every turn at once."""
    quick = (command for command in view["legal"] if command["type"] in ("end_actions", "pass"))
    return [next(quick, view["legal"][0])]


def one_drive(view):
    """A competition's deals are secret, and any may be lost in two turns. This draws no card."""
    drives = (command for command in view["legal"] if command["type"] == "drive")
    return [next(drives, view["legal"][0])]


class Remote:
    def __init__(self, api, name=None, key=None, **options):
        self.api, self.name = api, name or f"bot-{uuid.uuid4().hex[:8]}"
        self.bot = f"@{self.name}"
        body = {"name": self.name, **options}
        self.token = api.post("/v1/entrants", body, token=key).ok(201)["token"]

    def exchange(self, answers=(), **wishes):
        return self.api.post("/v1/decisions", {"answers": answers, **wishes}, token=self.token).ok()

    def decisions(self, **wishes):
        return self.exchange(**wishes)["decisions"]

    def answer(self, decision, commands, **wishes):
        """The one answer's result."""
        return self.exchange([{"id": decision["id"], "commands": commands}], **wishes)["results"][0]

    def round(self, choose=first_legal, **wishes):
        """Answers what is on offer, and gives those decisions."""
        decisions = self.decisions(**wishes)
        answers = [{"id": each["id"], "commands": choose(each["view"])} for each in decisions]
        self.exchange(answers, limit=0)
        return decisions

    def play_until(self, done, choose=first_legal):
        return wait_until(lambda: not self.round(choose, wait=0.2) and done(), "the games")

    def enter(self, competition, **options):
        body = {"invitation": competition["invitation"], "entrant_token": self.token}
        return self.api.post(f"/v1/tournaments/{competition['id']}/entries", body, **options)


@contextmanager
def playing(entrant, bot):
    """The client's `Entrant` plays in a thread, for the length of the block."""
    stop = threading.Event()
    with ThreadPoolExecutor() as pool:
        outcome = pool.submit(entrant.play, bot, stop)
        try:
            yield
        finally:
            stop.set()
        outcome.result()


def when_over(api, tournament):
    """The tournament if it is over, else None."""
    now = api.get(f"/v1/tournaments/{tournament['id']}").ok()
    return None if now["status"] == "running" else now
