"""Every allowed combination of expansions, challenges and modes, and random games of each."""

from functools import cache
from itertools import product
from random import Random

import pytest

from fourcures_engine.content.in_the_lab.lab.sequences import SEQUENCES
from fourcures_engine.core.board import CITIES, COLOR_OF, COLORS
from fourcures_engine.core.pieces import EVERYTHING
from fourcures_engine.play.decide import advance
from fourcures_engine.play.setup import start
from fourcures_engine.play.viewing import view
from fourcures_engine.rules.rulebook import rulebook
from fourcures_engine.wire.events import event_to_json
from fourcures_engine.wire.options import options_from_json
from tests.support.playouts import random_move


def _combinations():
    purples = [None, "mutation", "bio_terrorist", "worldwide_panic"]
    for both, solo, strain, lab, purple in product(*[(False, True)] * 4, purples):
        if (solo and purple == "bio_terrorist") or (
            not both and (solo or lab or purple == purples[3])
        ):
            continue
        challenges = [strain and "virulent_strain", lab and "lab", purple]
        yield {
            "expansions": ["on_the_brink", "in_the_lab"][: 1 + both],
            "challenges": list(filter(None, challenges)),
            "mode": "solo" if solo else "standard",
        }


VARIANTS = list(_combinations())


def name_of(variant):
    return "+".join([variant["expansions"][-1], *variant["challenges"], variant["mode"]])


def case_of(variant, value):
    """A test's parameter. It is `long` unless the variant has no challenge or all that combine."""
    combining = {"virulent_strain", *(["lab"] if "in_the_lab" in variant["expansions"] else [])}
    extreme = not variant["challenges"] or combining <= set(variant["challenges"])
    return pytest.param(value, id=name_of(variant), marks=() if extreme else pytest.mark.long)


def options_of(variant, rng):
    fewest = 3 if "bio_terrorist" in variant["challenges"] else 2
    options = variant | {
        "seed": f"variant-{rng.random()}",
        "seats": [{}] * (1 if variant["mode"] == "solo" else rng.randint(fewest, 5)),
        "epidemics": rng.randint(4, 7),
        "hands": rng.choice(["open", "private"]),
        "consent": rng.choice(["ask", "auto"]),
    }
    if rng.random() < 0.6:
        options["position"] = _late_position(options, rng)
    return options


def _late_position(options, rng):
    """Event cards in hand, cures within reach and a busy lab: random play never gets so far."""
    book = rulebook(options_from_json(options).variant)
    count, challenges = len(options["seats"]), options["challenges"]
    first = rng.choice(COLORS)
    cards = sorted(rng.sample(CITIES, 48), key=lambda city: COLOR_OF[city] != first)
    event_cards = rng.sample(sorted(book.event_cards), 2 * count)
    seats = [
        {
            "role": role,
            "city": rng.choice(["atlanta", "atlanta", "miami"]),
            "hand": cards[5 * n : 5 * n + 5] + event_cards[2 * n : 2 * n + 2],
        }
        for n, role in enumerate(rng.sample(sorted(book.role_pool), count))
    ]
    infected = ["atlanta", "miami", "chicago", *rng.sample(CITIES[10:24], 6)]
    cubes = {city: {COLOR_OF[city]: rng.randint(1, 3)} for city in infected}
    others = [color for color in COLORS if color != first]
    position = {
        "seats": seats,
        "stations": ["atlanta", "miami"],
        "cubes": cubes,
        "diseases": dict.fromkeys(rng.sample(others, rng.randint(0, 3)), "cured"),
        "infection_discard": infected[3:],
    }
    if "purple" in book.diseases:
        for city in ("atlanta", cards[0], cards[1]):
            cubes.setdefault(city, {})["purple"] = rng.randint(1, 3)
    for seat in seats:
        if seat["role"] == "field_operative":
            seat["samples"] = {first: 3}
    if "bio_terrorist" in challenges:
        hand = ["atlanta", "lima", "london", "osaka", "paris", "sydney", "tokyo"]
        seats[-1] = {"role": "bio_terrorist", "city": rng.choice(infected[:3]), "hand": hand}
        position["infection_discard"] = [city for city in infected[3:] if city not in hand]
    if "virulent_strain" in challenges:
        drawn = rng.sample([p.id for p in book.content if p.only_with], 3)
        position |= {
            "epidemics_drawn": 3,
            "virulent": {"strain": rng.choice(COLORS), "drawn": drawn},
        }
    if "lab" in challenges:
        line = {"sequence": f"small_{first}", "color": first, "characterized_by": cards[-1]}
        ready = rng.choice([{"cubes": {first: 4}, "tested_by": cards[-2]}, {"cubes": {first: 1}}])
        second = {"sequence": rng.choice([name for name in SEQUENCES if "large" in name])}
        position["lab"] = {
            "lines": [line | ready, second],
            "dishes": {"sample_a": {first: 1}, "centrifuge": {first: 2}},
            "deck": rng.choice([["..."], []]),
            "discard": ["red_blue"],
            "colors_seen": [],
        }
    return position


def playout(variant, seed):
    """The options, and (state, events that led to it) from the set-up to the end."""
    rng = Random(f"{name_of(variant)} {seed}")
    options = options_from_json(options_of(variant, rng))
    events, state = start(options)
    steps = [(state, events)]
    while state.status == "playing":
        assert len(steps) < 3000, "the game does not end"
        events, state = advance(state, *random_move(rng, state))
        steps.append((state, events))
    return options, steps


@cache
def shapes():
    """One of each shape of command, with its view, and of each shape of event."""
    commands, events = {}, {}
    for seed, variant in [(seed, variant) for seed in range(3) for variant in VARIANTS]:
        for state, caused in playout(variant, seed)[1]:
            for shown in (event_to_json(event, EVERYTHING) for event in caused):
                events[shown["type"], shown.get("by"), shown.get("dish"), shown.get("into")] = shown
            for seen in (view(state, seat) for seat in state.waiting_for[:1]):
                commands |= {(each.type, *each._json): (each, seen) for each in seen.legal}
    return commands.values(), events.values()
