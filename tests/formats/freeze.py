"""Adds a folder of fixtures in today's formats: `python -m tests.formats.freeze NAME`.

Run it when a stored format gains something. Folders that exist are never changed.
"""

import gzip
import json
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import requests

import fourcures
from tests.support.crowd import Caller
from tests.support.services import FOURCURES, Service
from tests.support.waiting import wait_until


def finished_game(call):
    seats = [{"bot": "heuristic", "name": "Zoë"}] + [{"bot": "heuristic"}] * 3
    game = call("POST", "/v1/games", {"seats": seats, "seed": "frozen", "epidemics": 5})
    call.finished(game["id"])
    return f"/v1/games/{game['id']}"


def game_under_way(call, url):
    """Private hands, chat, and a last request that can be retried."""
    options = {"seats": [{}, {}], "seed": "frozen", "hands": "private", "listed": True}
    path = f"/v1/games/{call('POST', '/v1/games', options)['id']}"
    tokens = [call("POST", f"{path}/seats", {"name": name})["token"] for name in ("Ada", "武")]
    moves = fourcures.play(["heuristic"] * 2, seed="frozen", hands="private").record()["moves"]
    for move in moves[:30]:
        call("POST", f"{path}/commands", move["command"], tokens[move["seat"]])
    call("PUT", f"{path}/seats/0/preferences", {"windows": "always", "consent": "ask"}, tokens[0])
    call("POST", f"{path}/chat", {"text": "São Paulo next? 🦠"}, tokens[1])
    retried, following = (
        {
            "path": f"{path}/commands",
            "json": move["command"],
            "headers": {
                "Authorization": f"Bearer {tokens[move['seat']]}",
                "Idempotency-Key": str(uuid.uuid4()),
            },
        }
        for move in moves[30:32]
    )
    reply = requests.post(url + retried["path"], json=retried["json"], headers=retried["headers"])
    reply.raise_for_status()
    return path, tokens, {"retried": retried, "first_reply": reply.json(), "following": following}


def tournament(call):
    options = {"teams": ["heuristic", "random"], "games": 3, "seed": "frozen"}
    path = f"/v1/tournaments/{call('POST', '/v1/tournaments', options)['id']}"
    wait_until(lambda: call("GET", path)["status"] == "finished", "the tournament")
    return path


def freeze(folder):
    folder.mkdir()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Service(Path(scratch)) as service,
        Caller(service.url) as call,
    ):
        finished, played = finished_game(call), tournament(call)
        under_way, tokens, commands = game_under_way(call, service.url)
        asked = [(finished + tail, None) for tail in ("", "?at=100", "/record", "/events?after=0")]
        asked += [(under_way + tail, t) for tail in ("", "/events?after=0") for t in tokens]
        asked += [(played + tail, None) for tail in ("", "/games", "/games/1/record")]
        asked += [("/v1/games", None)]
        replies = [{"path": p, "token": t, "reply": call("GET", p, token=t)} for p, t in asked]
        expected = json.dumps({"replies": replies, **commands}).encode()
        (folder / "expected.json.gz").write_bytes(gzip.compress(expected))
        (folder / "record.json").write_text(json.dumps(call("GET", f"{finished}/record")) + "\n")
        backup = [*FOURCURES, "backup", folder / "store.backup", "--data", service.data]
        subprocess.run(backup, check=True)


if __name__ == "__main__":
    freeze(Path(__file__).parent / sys.argv[1])
