"""One hosted game, as its host, one of its seats or a spectator."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal
from urllib.parse import urlencode

from fourcures_engine.core.commands import Command
from fourcures_engine.wire.commands import command_to_json

from .streams import follow
from .transport import ApiError, Transport
from .views import TableView, Turn

_POLL_SECONDS = 20


class RemoteGame:
    """Made by `Client`. Keep `id` and `token`: `Client.game` takes them to carry on later."""

    def __init__(self, transport: Transport, game_id: str, token: str | None) -> None:
        self.id = game_id
        self.token = token
        self._transport = transport
        self._path = f"/v1/games/{game_id}"
        self._last_change: TableView | None = None

    @property
    def link(self) -> str:
        """The invitation: whoever has it may watch, and take an open seat."""
        return f"{self._transport.url}/games/{self.id}"

    def view(self, at: int | None = None, *, reveal: bool = False) -> TableView:
        """The view now, or as it was at a version. A finished game can `reveal` every hand."""
        query = {"at": at, "reveal": "true" if reveal else None}
        return TableView._from_json(self._request("GET", "", query=query))

    def text(self, language: str = "en") -> str:
        """The view in words, after what was done and said since this seat's last decision."""
        details: Any = {"query": {"text": language}, "headers": {"Accept": "text/plain"}}
        return self._transport.send("GET", self._path, self.token, **details).content.decode()

    def picture(
        self, kind: Literal["png", "svg"] = "png", *, at: int | None = None, text: str | None = None
    ) -> bytes:
        """The board and the hands, as the service draws them, in the language `text`."""
        path, query = f"{self._path}/picture.{kind}", {"at": at, "text": text}
        return self._transport.send("GET", path, self.token, query=query).content

    def views(self) -> Iterator[TableView]:
        """The view now, and then whenever it has changed, up to the one of the game's end."""
        view = self.view()
        while True:
            yield view
            if view.is_over:
                return
            view = self._view_after(view.version)

    def decisions(self) -> Iterator[TableView]:
        """The view whenever the game waits for this seat, until the game is over."""
        return (view for view in self.views() if view.is_your_decision)

    def play(
        self, command: Command | Mapping[str, Any], expected_version: int | None = None
    ) -> TableView:
        """With `expected_version`, refused as `stale_version` if the game has moved on since."""
        return self._change("POST", "/commands", _to_json(command), expected_version)

    def play_turn(
        self,
        commands: Iterable[Command | Mapping[str, Any]],
        expected_version: int | None = None,
        *,
        dry_run: bool = False,
        text: str | None = None,
    ) -> Turn:
        """All or none, up to where somebody else is waited for or a secret could be shown."""
        body = {"commands": [_to_json(command) for command in commands], "dry_run": dry_run}
        query = {"expected_version": expected_version, "text": text}
        reply = self._request("POST", "/turns", body=body, query=query)
        view = TableView._from_json(reply)
        if not dry_run:
            self._last_change = view
        return Turn(view, reply["applied"], tuple(reply["events"]), reply.get("final"))

    def events(
        self, after: int = 0, *, reveal: bool = False, text: str | None = None
    ) -> Iterator[dict[str, Any]]:
        """The events so far. With a language as `text`, those that have a sentence carry it."""
        query = {"after": after, "text": text, "reveal": "true" if reveal else None}
        while (page := self._request("GET", "/events", query=query))["events"]:
            yield from page["events"]
            query["after"] = page["next"]

    def stream(self, after: int = 0, *, text: str | None = None) -> Iterator[dict[str, Any]]:
        """The events so far and as they happen, each once, until the game is over."""
        path = f"{self._path}/stream" + (f"?{urlencode({'text': text})}" if text else "")
        return follow(self._transport, path, self.token, after)

    def record(self) -> dict[str, Any]:
        """Refused until the game is over."""
        return dict(self._request("GET", "/record"))

    def review(self, progress: Callable[[float], object] | None = None) -> dict[str, Any]:
        """A finished game's `turns` and `mistakes`. `progress` is told the share that is done."""
        query = {"wait": 1 if progress else _POLL_SECONDS}
        while "progress" in (
            reply := self._request("POST", "/reviews", query=query, held_seconds=_POLL_SECONDS)
        ):
            if progress:
                progress(reply["progress"])
        return dict(reply)

    def chat(self, text: str) -> TableView:
        return self._change("POST", "/chat", {"text": text})

    def hint(
        self, alternatives: int = 0, *, rate: Command | Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        """As `fourcures.advise`, in JSON. The table is told of it."""
        body = {"alternatives": alternatives, "rate": rate and _to_json(rate)}
        return dict(self._request("POST", "/hints", body=body))

    def undo(self, expected_version: int | None = None) -> TableView:
        return self._change("POST", "/undo", None, expected_version)

    def abandon(self) -> TableView:
        return self._change("POST", "/abandon", None)

    def rematch(self) -> "RemoteGame":
        """The game that follows this finished one, in the same seat or as its host."""
        reply = self._request("POST", "/rematch")
        return RemoteGame(self._transport, reply["id"], reply["token"])

    def remove(self) -> None:
        """As the host, deletes the game and its history. One that is gone already is no error."""
        try:
            self._request("DELETE", "")
        except ApiError as error:
            # That is also what a retry gets, if the first reply was lost.
            if error.code != "no_such_game":
                raise

    def set_bot(self, seat: int, bot: str | None) -> TableView:
        """Hands a seat to a named bot. With None, the seat takes itself back; the host opens it."""
        return self._change("PUT", f"/seats/{seat:d}", {"bot": bot})

    def leave(self, seat: int) -> None:
        """Gives up one's seat, and goes on as a spectator."""
        try:
            self._request("DELETE", f"/seats/{seat:d}")
        except ApiError as error:
            if error.code != "token_revoked":  # As it is after a first reply that was lost.
                raise
        self.token = self._last_change = None

    def set_preferences(self, seat: int, **preferences: str | float) -> TableView:
        """`windows`: "always", "key" or "never"; `consent`: "ask" or "auto"; `watch_seconds`."""
        return self._change("PUT", f"/seats/{seat:d}/preferences", preferences)

    def _view_after(self, version: int) -> TableView:
        view = self._last_change
        while view is None or view.version <= version:
            query = {"after": version, "wait": _POLL_SECONDS}
            reply = self._request("GET", "", query=query, held_seconds=_POLL_SECONDS)
            view = TableView._from_json(reply)
        return view

    def _change(
        self, method: str, route: str, body: object, expected_version: int | None = None
    ) -> TableView:
        query = {"expected_version": expected_version}
        view = TableView._from_json(self._request(method, route, body=body, query=query))
        self._last_change = view
        return view

    def _request(self, method: str, route: str, **details: Any) -> Any:
        return self._transport.json(method, self._path + route, self.token, **details)


def _to_json(command: Command | Mapping[str, Any]) -> dict[str, Any]:
    return command_to_json(command) if isinstance(command, Command) else dict(command)
