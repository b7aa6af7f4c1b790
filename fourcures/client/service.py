"""A service as a whole: making games, finding them and sitting down."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, Self
from urllib.parse import quote

from . import links
from .entrant import Entrant
from .remote_game import RemoteGame
from .transport import Transport


class Client:
    """Every request is retried for `patience` seconds, and applied once. Raises `ApiError`.

    `key` is the operator's, for a service that wants one to create games. Use one client a thread.
    """

    def __init__(self, url: str, *, key: str | None = None, patience: float = 60) -> None:
        self._transport = Transport(url, patience)
        self._key = key

    @property
    def patience(self) -> float:
        return self._transport.patience

    @patience.setter
    def patience(self, seconds: float) -> None:
        self._transport.patience = seconds

    def create(self, **options: Any) -> RemoteGame:
        """A new game, as its host. Takes the options of `Game`."""
        if type(options.get("seats")) is int:
            options["seats"] = [{}] * min(options["seats"], 100)
        if type(options.get("seed")) is int:
            options["seed"] = str(options["seed"])
        return self._host("/v1/games", options)

    def import_record(self, record: Mapping[str, Any]) -> RemoteGame:
        """A record, checked and stored as a game; as its host."""
        return self._host("/v1/records", record)

    def fork(self, game: str, move: int, **options: Any) -> RemoteGame:
        """A new game from a finished one's first `move` moves, as its host."""
        return self._host(f"/v1/games/{links.game_id(game)}/forks", {"move": move, **options})

    def join(
        self,
        game: str,
        name: str | None = None,
        seat: int | None = None,
        *,
        preferences: Mapping[str, str | float] | None = None,
        show_hand: bool | None = None,
    ) -> RemoteGame:
        """Takes an open seat in the game with this id or invitation link."""
        game_id = links.game_id(game)
        body = {"name": name, "seat": seat, "preferences": preferences, "show_hand": show_hand}
        reply = self._transport.json("POST", f"/v1/games/{game_id}/seats", body=body)
        return self.game(game_id, reply["token"])

    def game(self, game: str, token: str | None = None) -> RemoteGame:
        """The game with this id or link, as the token's bearer or else as a spectator."""
        return RemoteGame(self._transport, links.game_id(game), token)

    def remove(self, game: str) -> None:
        """As the operator, removes the game with this id or link. For a host: `game.remove()`."""
        self.game(game, self._key).remove()

    def lobby(self, **filters: Any) -> Iterator[dict[str, Any]]:
        """The listed games that pass every filter, such as `open_seats=1` or `epidemics=5`."""
        query = {name: str(v).lower() if type(v) is bool else v for name, v in filters.items()}
        after = None
        while True:
            page = self._transport.json("GET", "/v1/games", query=query | {"after": after})
            yield from page["games"]
            if (after := page["next"]) is None:
                return

    def inbox(
        self, games: Iterable[Mapping[str, Any]], wait: float = 0, *, text: str | None = None
    ) -> list[dict[str, Any]]:
        """The news of up to 500 games, each given as `id`, `after` and perhaps `token`."""
        body = {"games": [*map(dict, games)], "wait": wait}
        details = {"body": body, "query": {"text": text}, "held_seconds": wait}
        return list(self._transport.json("POST", "/v1/inbox", None, **details)["games"])

    def register(
        self, name: str, *, public: bool = False, invitation: str | None = None
    ) -> Entrant:
        """A new entrant, which is seated as "@name". Anybody may seat a public one."""
        body = {"name": name, "public": public, "invitation": invitation and invitation.strip()}
        reply = self._transport.json("POST", "/v1/entrants", self._key, body=body)
        return Entrant(self._transport, reply["name"], reply["token"])

    def entrant(self, token: str) -> Entrant:
        """The entrant whose token this is."""
        reply = self._transport.json("POST", "/v1/decisions", token, body={"limit": 0})
        return Entrant(self._transport, reply["name"], token)

    def remove_entrant(self, name: str) -> None:
        self._transport.json("DELETE", f"/v1/entrants/{quote(name, safe='')}", self._key)

    def start_tournament(self, teams: Sequence[str] = (), **options: Any) -> dict[str, Any]:
        """With `open=True` it is a competition, and the reply has its `invitation`."""
        body = {"teams": teams, **options}
        return dict(self._transport.json("POST", "/v1/tournaments", self._key, body=body))

    def tournament(self, tournament: str) -> dict[str, Any]:
        """Its progress and its standings."""
        return dict(self._transport.json("GET", f"/v1/tournaments/{quote(tournament, safe='')}"))

    def close_competition(self, tournament: str) -> dict[str, Any]:
        """Starts the final. `tournament` tells when it is finished."""
        path = f"/v1/tournaments/{quote(tournament, safe='')}/close"
        return dict(self._transport.json("POST", path, self._key))

    def rules(self, language: str = "en", *, expansions: bool = False) -> str:
        """The rules as one short text, to go with `View.text`."""
        query = {"text": language, "expansions": str(expansions).lower()}
        return self._transport.send("GET", "/v1/rules", None, query=query).text

    def time(self) -> datetime:
        """The service's time, which deadlines are on."""
        return datetime.fromisoformat(self._transport.json("GET", "/v1/time")["now"])

    def request(self, method: str, path: str, body: object = None, token: str | None = None) -> Any:
        """Any other route, with the same retries: `request("GET", "/v1/bots")`. Gives its JSON."""
        return self._transport.json(method.upper(), f"/{path.lstrip('/')}", token, body=body)

    def close(self) -> None:
        self._transport.session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _host(self, path: str, body: object) -> RemoteGame:
        reply = self._transport.json("POST", path, self._key, body=body)
        return self.game(reply["id"], reply["host_token"])
