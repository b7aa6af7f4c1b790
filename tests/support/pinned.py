"""Seeded base games whose every event, `legal` list and refusal must never change.

Nothing here reads the engine's lists of roles, cards or fields, since those may grow.
"""

import hashlib
import json
from collections import defaultdict
from random import Random

from fourcures import BOARD, Game, Refusal
from fourcures_engine.game import make_move
from fourcures_engine.wire.commands import command_to_json
from fourcures_engine.wire.events import event_to_json
from fourcures_engine.wire.views import view_to_json
from tests.support.inside import next_bot_seed

CITIES = sorted(BOARD.cities)
COLORS = ["blue", "yellow", "black", "red"]
ROLES = ["contingency_planner", "dispatcher", "medic", "operations_expert"]
ROLES += ["quarantine_specialist", "researcher", "scientist"]
EVENT_CARDS = ["airlift", "forecast", "government_grant", "one_quiet_night", "resilient_population"]
COMMAND_FIELDS = {
    **dict.fromkeys(("drive", "direct_flight", "charter_flight", "shuttle_flight"), "to pawn?"),
    **dict.fromkeys(("give_card", "take_card"), "card seat"),
    **dict.fromkeys(("store_event", "discard"), "card"),
    **dict.fromkeys(("one_quiet_night", "forecast"), "holder?"),
    **dict.fromkeys(("end_actions", "pass", "accept", "decline"), ""),
    "dispatch": "pawn to",
    "operations_flight": "to card",
    "build_station": "replace?",
    "treat": "color",
    "cure": "color cards",
    "airlift": "pawn to holder?",
    "government_grant": "city replace? holder?",
    "resilient_population": "city holder?",
    "arrange": "order",
}


def options_of(rng):
    options = {
        "seed": f"pinned-{rng.random()}",
        "seats": [{}] * rng.randint(2, 4),
        "epidemics": rng.randint(4, 6),
        "hands": rng.choice(["open", "private"]),
        "consent": rng.choice(["ask", "ask", "auto"]),
    }
    if rng.random() < 0.2:
        options["event_cards"] = rng.sample(EVENT_CARDS, rng.randint(0, 4))
    if rng.random() < 0.5:
        options["position"] = _late_position(rng, len(options["seats"]))
    return options


def _late_position(rng, seats):
    cards = sorted(rng.sample(CITIES, 30), key=lambda city: BOARD.cities[city].color)
    players = [
        {"role": role, "city": rng.choice(["atlanta", "paris"]), "hand": cards[7 * n : 7 * n + 5]}
        for n, role in enumerate(rng.sample(ROLES, seats))
    ]
    for card in EVENT_CARDS:
        if len(hand := rng.choice(players)["hand"]) < 7:
            hand.append(card)
    infected = rng.sample(CITIES, 8)
    return {
        "seats": players,
        "stations": ["atlanta", *rng.sample(CITIES[2:], rng.choice([1, 4, 5]))],
        "cubes": {city: {BOARD.cities[city].color: rng.randint(1, 3)} for city in infected},
        "diseases": dict.fromkeys(rng.sample(COLORS, rng.randint(0, 3)), "cured"),
        "epidemics_drawn": rng.randint(0, 2),
        "infection_discard": rng.sample(CITIES, 8),
    }


def _guess(rng, view):
    """A well-formed command that is seldom legal."""
    cities = [seat.city for seat in view.seats] + [*view.stations, rng.choice(CITIES)]
    cards = [*view.seats[view.you].hand, *cities, *EVENT_CARDS]
    values = {
        **{name: rng.choice(cities) for name in ("to", "city", "replace")},
        **{name: rng.randrange(len(view.seats)) for name in ("pawn", "seat", "holder")},
        "card": rng.choice(cards),
        "color": rng.choice(COLORS),
        "cards": rng.sample(cards, rng.randint(3, 5)),
        "order": rng.sample(CITIES, 6),
    }
    kind = rng.choice(sorted(COMMAND_FIELDS))
    names = [n for n in COMMAND_FIELDS[kind].split() if "?" not in n or rng.random() < 0.3]
    return {"type": kind} | {name.rstrip("?"): values[name.rstrip("?")] for name in names}


def _verdict(game, seat, command):
    try:
        game.copy().play(seat, command)
    except Refusal as refusal:
        return [refusal.code, refusal.params]
    return None


def transcript(number):
    """(part, JSON) pairs for all that one game shows."""
    rng = Random(number)
    game = Game(**options_of(rng))
    seats = range(len(game.view().seats))
    while game.waiting_for:
        listed = [game.legal(seat) for seat in seats]
        yield "legal", [[command_to_json(command) for command in own] for own in listed]
        seat = rng.choice([*game.waiting_for * 9, *(seat for seat in seats if listed[seat])])
        view = game.view(seat)
        yield "views", view_to_json(view) | {"legal": None, "rng": next_bot_seed(game, seat)}
        yield "refusals", [_verdict(game, seat, _guess(rng, view)) for _ in range(2)]
        by_type = defaultdict(list)
        for command in listed[seat]:
            by_type[command.type].append(command)
        events = make_move(game, seat, rng.choice(rng.choice(list(by_type.values()))))
        yield "events", [event_to_json(event, seat) for event in events]
    yield "record", game.record() | {"format": 1}  # Its later formats changed nothing else here.


def digests(number, fields):
    """A digest for each part. Of views and events it covers only the fields that `fields` lists."""
    hashers = defaultdict(hashlib.sha256)
    for part, data in transcript(number):
        if part == "events":
            data = [_only(event, fields[event["type"]]) for event in data]
        elif part == "views":
            data = _only(data, fields["view"]) | {
                "options": _only(data["options"], fields["options"]),
                "seats": [_only(seat, fields["seat"]) for seat in data["seats"]],
            }
        hashers[part].update(json.dumps(data, sort_keys=True).encode())
    return {part: hasher.hexdigest()[:8] for part, hasher in hashers.items()}


def _only(data, names):
    return {name: data[name] for name in names}
