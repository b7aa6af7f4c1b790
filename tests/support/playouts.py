"""Random games that last long enough to reach the rules' corners."""

from collections import defaultdict
from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from fourcures_engine.content.base.contents import BASE_EVENT_CARDS, BASE_ROLES
from fourcures_engine.core.board import CITIES, COLOR_OF, COLORS
from fourcures_engine.play.decide import advance
from fourcures_engine.play.legal import legal
from fourcures_engine.play.setup import start
from fourcures_engine.wire.options import options_from_json

seeds = st.integers(0, 2**32)


def quickly(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def random_options(rng):
    options = {
        "seed": f"playout-{rng.random()}",
        "seats": [{}] * rng.randint(2, 4),
        "epidemics": rng.randint(4, 6),
        "hands": rng.choice(["open", "private"]),
        "consent": rng.choice(["ask", "ask", "auto"]),
    }
    if rng.random() < 0.5:
        options["position"] = _late_position(rng, len(options["seats"]))
    return options


def _late_position(rng, seats):
    """Full hands, many stations and some cures, which random play from the deal never reaches."""
    cards = sorted(rng.sample(CITIES, 30), key=COLOR_OF.get)
    players = [
        {"role": role, "city": rng.choice(["atlanta", "paris"]), "hand": cards[7 * n : 7 * n + 5]}
        for n, role in enumerate(rng.sample(BASE_ROLES, seats))
    ]
    for card in BASE_EVENT_CARDS:
        if len(hand := rng.choice(players)["hand"]) < 7:
            hand.append(card)
    return {
        "seats": players,
        "stations": ["atlanta", *rng.sample(CITIES[2:], rng.choice([1, 4, 5]))],
        "cubes": {city: {COLOR_OF[city]: rng.randint(1, 3)} for city in rng.sample(CITIES, 8)},
        "diseases": dict.fromkeys(rng.sample(COLORS, rng.randint(0, 3)), "cured"),
        "epidemics_drawn": rng.randint(0, 2),
        "infection_discard": rng.sample(CITIES, 8),
    }


def random_move(rng, state):
    """Picks the type first, or flights would crowd everything else out. Any seat may move."""
    seats = [*state.waiting_for * 9, *range(len(state.roles))]
    while not (commands := legal(state, seat := rng.choice(seats))):
        pass
    by_type = defaultdict(list)
    for command in commands:
        by_type[command.type].append(command)
    return seat, rng.choice(rng.choice(list(by_type.values())))


def playout(seed):
    """(state, events that led to it), from the set-up to the end."""
    rng = Random(seed)
    events, state = start(options_from_json(random_options(rng)))
    yield state, events
    while state.status == "playing":
        events, state = advance(state, *random_move(rng, state))
        yield state, events
