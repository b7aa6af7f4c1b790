"""Follows up to 500 games with one request, and posts their pictures and sentences.

    python examples/bridge.py http://127.0.0.1:8000 bridge.json [GAME...]

This prints them and saves the pictures; for a chat room, give `Bridge` a `post` of your own. The
file remembers how far each game has been told, so after a restart nothing is missed, and at most
a picture and a sentence come twice.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fourcures import ApiError, Client

Post = Callable[[str, str | bytes], object]
"""Takes a game's id, and a sentence or a PNG."""
DAY = 86_400


class Bridge:
    def __init__(self, client: Client, file: Path, post: Post, language: str = "en") -> None:
        self.client, self.file, self.post, self.language = client, file, post, language
        self.games: dict[str, Any] = json.loads(file.read_text()) if file.exists() else {}

    def follow(self, game: str) -> None:
        """By id or link, and as a spectator, since a whole room is listening."""
        self.games.setdefault(self.client.game(game).id, {"after": 0})
        self._save()

    def relay(self, wait: float = 60) -> None:
        """Waits for news, and posts it."""
        wishes = [{"id": game_id, "after": game["after"]} for game_id, game in self.games.items()]
        for news in self.client.inbox(wishes, wait, text=self.language):
            try:
                self._tell(news)
            except ApiError as error:
                if error.code not in ("no_such_game", "no_such_version"):
                    raise
                self.post(news["id"], error.detail)
                del self.games[news["id"]]
        now = time.time()
        self.games = {key: g for key, g in self.games.items() if g.get("until", now) >= now}
        self._save()

    def _tell(self, news: dict[str, Any]) -> None:
        if problem := news.get("problem"):
            raise ApiError(problem["status"], problem)
        game_id, game = news["id"], self.games[news["id"]]
        if news["status"] not in ("lobby", "playing"):
            game["until"] = time.time() + DAY  # People may still chat, or ask for a rematch.
        if any(event["type"] not in ("chat_said", "rematch_made") for event in news["events"]):
            picture = self.client.game(game_id).picture(at=news["version"], text=self.language)
            self.post(game_id, picture)
        for event in news["events"]:
            game["after"] = event["version"]
            if event["type"] == "rematch_made":
                self.games.setdefault(event["game"], {"after": 0})
            if "parts" in event:  # Unlike `text`, they name a chat's speaker too.
                self.post(game_id, "".join(part["text"] for part in event["parts"]))
                self._save()

    def _save(self) -> None:
        draft = self.file.with_suffix(".new")
        draft.write_text(json.dumps(self.games))
        draft.replace(self.file)  # In one step, so that a crash leaves a whole file.


def show(game_id: str, message: str | bytes) -> None:
    if isinstance(message, bytes):
        Path(f"{game_id}.png").write_bytes(message)
    else:
        print(game_id, json.dumps(message, ensure_ascii=False), flush=True)


if __name__ == "__main__":
    bridge = Bridge(Client(sys.argv[1], patience=DAY), Path(sys.argv[2]), show)
    for link in sys.argv[3:]:
        bridge.follow(link)
    while bridge.games:
        bridge.relay()
