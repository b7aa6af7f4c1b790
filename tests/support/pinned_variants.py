"""Seeded games of every variant, in this process and hosted, as digests of all that they show.

`python -m tests.support.pinned_variants heuristic` pins that bot's games anew, after it was changed
on purpose, and `hosted` those of the table. The `local` ones never change.
"""

import hashlib
import json
import sys
from collections import defaultdict
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import orjson

import fourcures
from fourcures import Game
from fourcures.launch.private_redis import private_redis
from fourcures_engine.game import make_move
from fourcures_engine.wire.events import event_to_json
from fourcures_engine.wire.views import view_to_json
from fourcures_service.app import close_app, create_app
from fourcures_service.settings import Settings
from tests.support.variants import VARIANTS, name_of, options_of

FILE = Path(__file__).parents[1] / "data" / "pinned_variants.json"
GAMES = {"local": 8, "hosted": 2, "heuristic": 2}


def pinned():
    return json.loads(FILE.read_text())


def _by_type_first(rng, commands):
    """Or flights would crowd everything else out."""
    by_type = defaultdict(list)
    for command in commands:
        by_type[command["type"]].append(command)
    return rng.choice(rng.choice(list(by_type.values())))


def _plain(data):
    return orjson.loads(orjson.dumps(data))


def local(options, rng, _):
    game = Game(**options)
    while game.waiting_for:
        view = _plain(view_to_json(game.view(seat := rng.choice(game.waiting_for))))
        yield "view", view
        viewer = rng.choice([seat, 0, None])
        for event in make_move(game, seat, (yield "choice", view["legal"])):
            yield "event", _plain(event_to_json(event, viewer))
    yield "record", game.record()


def hosted(options, rng, client):
    """People with preferences, who also signal and undo."""
    path = f"/v1/games/{client.post('/v1/games', json=options).json['id']}"
    seats = [client.post(f"{path}/seats", json={}).json for _ in options["seats"]]
    tokens = [{"Authorization": f"Bearer {seat['token']}"} for seat in seats]
    for seat, token in enumerate(tokens):
        wish = {"windows": rng.choice(["key", "never"]), "consent": rng.choice(["ask", "auto"])}
        client.put(f"{path}/seats/{seat}/preferences", json=wish, headers=token)
    view = client.get(path).json
    while view["status"] == "playing":
        token = tokens[seat := view["waiting_for"][0]]
        view = view if view["you"] == seat else client.get(path, headers=token).json
        yield "view", view
        if rng.random() < 0.05:
            signal = {"type": "say", "kind": "treat", "city": "paris"}
            client.post(f"{path}/commands", json=signal, headers=token)
        if view["can_undo"] and rng.random() < 0.2:
            view = client.post(f"{path}/undo", headers=token).json
        else:
            command = yield "choice", view["legal"]
            view = client.post(f"{path}/commands", json=command, headers=token).json
    after = 0
    while events := client.get(f"{path}/events?after={after}", headers=tokens[0]).json["events"]:
        after += len(events)
        for event in events:
            yield "event", event
    yield "record", client.get(f"{path}/record").json


def heuristic(options, *_):
    options.pop("position", None)
    bots = ["heuristic"] * len(options["seats"])
    yield "record", fourcures.play(bots, **options, talk="free").record()


def transcript(kind, variant, number, client=None):
    """(part, JSON) pairs for all that one game shows."""
    rng = Random(f"pinned {kind} {name_of(variant)} {number}")
    steps, answer = globals()[kind](options_of(variant, rng), rng, client), None
    while True:
        part, data = steps.send(answer)
        answer = _by_type_first(rng, data) if part == "choice" else None
        if part != "choice":
            yield part, data
        if part == "record":
            return


def digest(shown, fields):
    """Covers only the fields that `fields` lists, since replies may gain more."""
    hasher = hashlib.sha256()
    for part, data in shown:
        if part == "view":
            seats = [_only(seat, fields["seat"]) for seat in data["seats"]]
            options = _only(data["options"], fields["options"])
            data = _only(data, fields["view"]) | {"seats": seats, "options": options}
        elif part == "event":
            if data["type"] not in fields:
                continue
            data = _only(data, fields[data["type"]])
        else:
            moves = [[move["seat"], move["command"]] for move in data["moves"]]
            data = [moves, data["status"], data["loss"], data.get("winners")]
        hasher.update(orjson.dumps(data, option=orjson.OPT_SORT_KEYS))
    return hasher.hexdigest()[:8]


def digests(kind, variant, fields, client=None):
    return [digest(transcript(kind, variant, n, client), fields) for n in range(GAMES[kind])]


def _only(data, names):
    return {name: data[name] for name in names if name in data}


def save(pins):
    parts = [
        f'"{part}": {{\n' + ",\n".join(f'"{k}": {json.dumps(v)}' for k, v in rows.items()) + "\n}"
        for part, rows in pins.items()
    ]
    FILE.write_text("{" + ",\n".join(parts) + "}\n")


def pin(kind):
    with TemporaryDirectory() as folder, private_redis(Path(folder)) as urls:
        app = create_app(Settings(redis=urls.events, queue_redis=urls.queue, limits=False))
        pins, client = pinned(), app.test_client()
        found = {name_of(each): digests(kind, each, pins["fields"], client) for each in VARIANTS}
        close_app(app)
    save(pins | {kind: found})


if __name__ == "__main__":
    pin(sys.argv[1])
