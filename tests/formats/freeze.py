"""Adds a folder of fixtures in today's formats: `python -m tests.formats.freeze NAME`.

Run it when a stored format gains something. Folders that exist are never changed.
"""

import gzip
import json
import subprocess
import sys
import tarfile
import tempfile
import uuid
from pathlib import Path
from threading import Event, Thread

import requests

import fourcures
from fourcures_engine.play.record import Record
from fourcures_engine.wire.records import record_to_json
from fourcures_service.store import codec
from fourcures_storage.packing import FORMAT, CommitMark, pack
from fourcures_table.events import ChatSaid, SeatTaken
from tests.support.crowd import Caller
from tests.support.services import FOURCURES, Service
from tests.support.variants import VARIANTS, playout
from tests.support.waiting import wait_until

FOLDER_COMMAND = ["tournament", "chance=random", "--expansions", "on_the_brink", "--out", "results"]
PACKED = [
    (SeatTaken(0, "Zoë"), 1_800_000_000_000, b"twelve bytes"),
    (ChatSaid(0, "hello"), 1_800_000_000_500, b""),
]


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


def expansion_games(call):
    """Records of random play, which reaches more kinds of event than a good bot's does."""
    paths = []
    for variant in VARIANTS[2::5]:
        options, steps = playout(variant, "frozen")
        moves, end = tuple(events[0] for _, events in steps[1:]), steps[-1][0]
        record = record_to_json(Record(options, moves, end.status, end.loss))
        paths.append(f"/v1/games/{call('POST', '/v1/records', record)['id']}")
    return paths


def game_with_talk(client):
    """A signal, a hint, an undo, a seat that changed hands, and a move made by the clock."""
    position = {
        "seats": [{"role": "dispatcher"}, {"role": "medic"}],
        "player_deck": ["lima", "osaka"],
    }
    host = client.create(
        position=position, seats=[{}, {"bot": "heuristic"}], talk="free", move_seconds=10
    )
    client.join(host.link, name="Ada").leave(0)
    seat = client.join(host.link, name="Bo")
    seat.set_preferences(0, watch_seconds=0.5)
    seat.play({"type": "say", "kind": "meet", "teammate": 1, "city": "tokyo"})
    seat.chat("Tokyo, then?")
    seat.play_turn([{"type": "drive", "to": "miami"}, {"type": "drive", "to": "bogota"}])
    seat.undo()
    seat.hint()
    assert [*seat.views()][-1].is_over
    return f"/v1/games/{host.id}"


def real_table(client):
    """Named cards and a plan for a listener; its fork, which was dealt anew; and a position."""
    host = client.create(draws="manual", seats=[{"role": "medic"}, {"role": "scientist"}])
    ada, bo = (client.join(host.link, name=name) for name in ("Ada", "Bo"))
    while (view := host.view()).phase == "reveal":
        host.play((ada, bo)[view.waiting_for[0]].view().legal[-1])
    bo.play({"type": "say", "kind": "listening"})
    steps = [{"type": "drive", "to": "miami"}, {"type": "end_actions"}]
    moves = ada.play({"type": "say", "kind": "plan", "teammate": 1, "steps": steps}).moves
    fork = client.fork(host.id, moves, reshuffle=True)
    fork.abandon()
    seats = [{"role": "medic"}, {"role": "scientist"}]
    puzzle = client.create(position={"seats": seats, "removed": ["airlift"], "regular_piles": True})
    for name in ("Ada", "Bo"):
        client.join(puzzle.link, name=name)
    puzzle.abandon()
    return [f"/v1/games/{game.id}" for game in (host, fork, puzzle)]


def rematch(client):
    """A slow game, and the next one, in which a seat is still held."""
    host = client.create(seats=[{}, {}], hands="private", slow=True)
    ada = client.join(host.link, name="Ada", show_hand=True)
    client.join(host.link, name="Bo")
    host.abandon()
    return [f"/v1/games/{game.id}" for game in (host, ada.rematch())]


def later_tournaments(client, url):
    """One that grew, with a Bio-Terrorist; and a competition that is closed."""

    def finished(tournament):
        wait_until(
            lambda: client.tournament(tournament["id"])["status"] == "finished", "its end", 120
        )
        return f"/v1/tournaments/{tournament['id']}"

    sets = {"expansions": [["on_the_brink"]], "challenges": [["bio_terrorist"]], "players": 3}
    first = finished(client.start_tournament(["random"], games=2, terrorist="random", **sets))
    grown = finished(client.request("POST", f"{first}/growth", {"games": 3}))
    competition = client.start_tournament(["random"], games=2, open=True)
    entrant, stop = client.register("ada", invitation=competition["invitation"]), Event()
    entrant.enter(competition["invitation"])
    with fourcures.Client(url) as own:
        playing = Thread(
            target=own.entrant(entrant.token).play, args=["random"], kwargs={"stop": stop}
        )
        playing.start()
        try:
            client.close_competition(competition["id"])
            return [grown, finished(competition)]
        finally:
            stop.set()
            playing.join()


def freeze_folder(folder, scratch):
    subprocess.run([*FOURCURES, *FOLDER_COMMAND, "--games", "4"], cwd=scratch, check=True)
    with tarfile.open(folder / "tournament_folder.tar.xz", "w:xz") as archive:
        archive.add(Path(scratch, "results"), "results", filter=without_logs)


def without_logs(member):
    """They are no data, and name the folder in which they were written."""
    return None if member.name.endswith(("redis.log", "servers.json")) else member


def freeze(folder):
    folder.mkdir()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Service(Path(scratch)) as service,
        Caller(service.url) as call,
        fourcures.Client(service.url) as client,
    ):
        finished, played = finished_game(call), tournament(call)
        under_way, tokens, commands = game_under_way(call, service.url)
        asked = [(finished + tail, None) for tail in ("", "?at=100", "/record", "/events?after=0")]
        asked += [(under_way + tail, t) for tail in ("", "/events?after=0") for t in tokens]
        asked += [(played + tail, None) for tail in ("", "/games", "/games/1/record")]
        later = [*expansion_games(call), game_with_talk(client), *real_table(client)]
        asked += [(path + t, None) for path in later for t in ("", "/record", "/events?limit=1000")]
        asked += [(path + t, None) for path in rematch(client) for t in ("", "/events?after=0")]
        tournaments = later_tournaments(client, service.url)
        asked += [
            (path + t, None) for path in tournaments for t in ("", "/games", "/games/1/record")
        ]
        asked += [("/v1/games", None)]
        replies = [{"path": p, "token": t, "reply": call("GET", p, token=t)} for p, t in asked]
        expected = json.dumps({"replies": replies, **commands}).encode()
        (folder / "expected.json.gz").write_bytes(gzip.compress(expected))
        (folder / "record.json").write_text(json.dumps(call("GET", f"{finished}/record")) + "\n")
        backup = [*FOURCURES, "backup", folder / "store.backup", "--data", service.data]
        subprocess.run(backup, check=True)
        freeze_folder(folder, scratch)
        payloads = [codec.encode(event, CommitMark(at, receipt)) for event, at, receipt in PACKED]
        (folder / "game.pack").write_bytes(pack([(FORMAT, each) for each in payloads]))


if __name__ == "__main__":
    freeze(Path(__file__).parent / sys.argv[1])
