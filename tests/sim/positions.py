"""Seeded custom positions, crowded enough that rare rules come up at once."""

from fourcures_engine.content.base.contents import BASE_EVENT_CARDS, BASE_ROLES
from fourcures_engine.core.board import CITIES, COLOR_OF, COLORS
from fourcures_engine.core.refusals import Malformed
from fourcures_engine.game import Game


def random_position(rng):
    """Hands lean to one color, pawns huddle, and the decks are short or oddly cut."""
    cards = rng.sample([*CITIES, *BASE_EVENT_CARDS], 53)
    huddle = rng.sample(CITIES, 3)
    seats = []
    for role in rng.sample(BASE_ROLES, rng.randint(2, 4)):
        color = rng.choice(COLORS)
        cards.sort(key=lambda card: COLOR_OF.get(card, color) != color or rng.random() < 0.4)
        hand = [cards.pop(0) for _ in range(rng.choice([0, 3, 5, 7, 7]))]
        cities = huddle + [card for card in hand if card in COLOR_OF][:1]
        seats.append({"role": role, "city": rng.choice(cities), "hand": hand})
    rng.shuffle(cards)
    deck = cards[: rng.choice([0, 1, 3, 12, 20])]
    for _ in range(rng.randint(0, 3)):
        deck.insert(rng.randint(0, len(deck)), "epidemic")
    infection = rng.sample(CITIES, rng.choice([0, 4, 30, 48, 48]))
    discarded = rng.randint(0, min(9, len(infection)))
    position = {
        "seats": seats,
        "active": rng.randrange(len(seats)),
        "actions_left": rng.randint(1, 4),
        "stations": list(dict.fromkeys(huddle + rng.sample(CITIES, 6)))[: rng.choice([1, 3, 6])],
        "outbreaks": rng.randint(0, 7),
        "epidemics_drawn": rng.randint(0, 3),
        "cubes": _cubes(rng, huddle + infection[:12]),
        "diseases": dict.fromkeys(rng.sample(COLORS, rng.randint(0, 3)), "cured"),
        "player_deck": deck,
        "player_discard": cards[20:],
        "infection_deck": infection[discarded:],
        "infection_discard": infection[:discarded],
    }
    if rng.random() < 0.3:
        position["player_pile_sizes"] = [1] * len(deck)
        position["infection_layer_sizes"] = [1] * (len(infection) - discarded)
    return position


def random_game(rng, **options):
    while True:
        try:
            return Game(position=random_position(rng), seed=rng.getrandbits(32), **options)
        except Malformed:  # more cubes of a color than the box holds, say
            continue


def _cubes(rng, cities):
    return {
        city: {rng.choice([COLOR_OF[city]] * 6 + list(COLORS)): rng.choice([1, 2, 3, 3])}
        for city in cities
    }
