"""A bot on this machine that a service seats in its games and tournaments."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from threading import Event
from typing import Any, NamedTuple
from urllib.parse import quote

from fourcures_bots.running.specs import BotLike
from fourcures_engine.core.commands import Command
from fourcures_engine.wire.commands import command_from_json, command_to_json

from .transport import Transport
from .views import TableView

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Decision:
    id: str
    view: TableView
    rng_seed: int
    seconds_left: float
    """As the reply left the service."""
    planned: tuple[Command, ...] = ()
    """The rest of its last list, if nothing has upset that."""


class Exchange(NamedTuple):
    results: list[Json]
    """For each answer in turn: its `id`, a `status`, and `applied` or else `code` and `detail`."""
    decisions: list[Decision]


class Entrant:
    """Made by `Client`. Keep `token`: `Client.entrant` takes it to carry on later."""

    def __init__(self, transport: Transport, name: str, token: str) -> None:
        self.name = name
        self.token = token
        self._transport = transport
        self._connected_at: str | None = None

    def enter(self, invitation: str) -> Json:
        """Enters a competition, or enters it again in place of the last entry. Gives the entry."""
        path = f"/v1/tournaments/{quote(competition_of(invitation), safe='')}/entries"
        body = {"invitation": invitation.strip(), "entrant_token": self.token}
        return dict(self._transport.json("POST", path, body=body))

    def take_over(self) -> None:
        """Ends any other `play` or `connect` as this entrant. `play` begins with this."""
        ask = partial(self._transport.json, "POST", "/v1/decisions", self.token)
        self._connected_at = ask(body={"limit": 0})["now"]
        ask(body={"limit": 0, "connected_at": self._connected_at})

    def exchange(
        self,
        answers: Mapping[str, Sequence[Command | Mapping[str, Any]]] | None = None,
        wait: float = 0,
        limit: int | None = None,
    ) -> Exchange:
        """Sends commands by decision id, and gets the next decisions, waiting for one if told."""
        given = [answer_to_json(*answer) for answer in (answers or {}).items()]
        return exchange(self._transport, self.token, given, wait=wait, limit=limit)

    def play(self, bot: BotLike, stop: Event | None = None) -> None:
        """Answers every decision with a bot, until `stop` is set.

        Raises `BotLoadError`, and `ApiError` once a newer connection has taken over.
        """
        from fourcures_bots.running.loading import loaded

        from .entrant_loop import answer_decisions

        with loaded([bot]) as (ready,):
            self.take_over()
            send = partial(exchange, self._transport, self.token, connected_at=self._connected_at)
            answer_decisions(send, ready, stop)


def competition_of(invitation: str) -> str:
    """An invitation begins with its competition's id."""
    return invitation.strip().partition("_")[0] or "-"


def answer_to_json(decision_id: str, commands: Iterable[Command | Mapping[str, Any]]) -> Json:
    sent = [command_to_json(c) if isinstance(c, Command) else dict(c) for c in commands]
    return {"id": decision_id, "commands": sent}


def exchange(
    transport: Transport, token: str, answers: list[Json], wait: float, **wishes: Any
) -> Exchange:
    body = {"answers": answers, "wait": wait, **wishes}
    reply = transport.json("POST", "/v1/decisions", token, body=body, held_seconds=wait)
    now = datetime.fromisoformat(reply["now"])
    decisions = [
        Decision(
            given["id"],
            TableView._from_json(given["view"]),
            given["rng_seed"],
            (datetime.fromisoformat(given["deadline"]) - now).total_seconds(),
            tuple(map(command_from_json, given.get("planned", ()))),
        )
        for given in reply["decisions"]
    ]
    return Exchange(reply["results"], decisions)
