"""Seeded custom positions, crowded enough that rare rules come up at once."""

from collections import Counter

from fourcures_engine.content.in_the_lab.lab.sequences import SEQUENCES
from fourcures_engine.core.board import CITIES, COLOR_OF, COLORS, LINKS
from fourcures_engine.core.brink_fields import VIRULENT_CARD
from fourcures_engine.core.lab_fields import DISH
from fourcures_engine.core.refusals import Malformed
from fourcures_engine.game import Game
from fourcures_engine.rules.rulebook import rulebook
from fourcures_sim.tables import MUTATION_NAMES

BRINK = {"expansions": ["on_the_brink"]}
VARIANTS = (
    {},
    BRINK,
    BRINK | {"challenges": ["virulent_strain"]},
    BRINK | {"challenges": ["mutation"]},
    BRINK | {"challenges": ["mutation", "virulent_strain"]},
)


LAB = {"expansions": ["on_the_brink", "in_the_lab"]}
LAB_VARIANTS = (
    LAB | {"challenges": ["virulent_strain"]},
    LAB | {"challenges": ["lab"]},
    LAB | {"challenges": ["virulent_strain", "worldwide_panic"]},
    LAB | {"challenges": ["lab", "virulent_strain", "worldwide_panic"]},
    LAB | {"challenges": ["mutation", "virulent_strain"], "mode": "solo"},
    LAB | {"challenges": ["lab", "mutation"], "mode": "solo"},
)


_RARE_POWERS = ("field_operative", "epidemiologist", "local_liaison", "pilot", "virologist")


def seat_counts(variant):
    return [1] if variant.get("mode") == "solo" else range(2, 6 if variant else 5)


def random_position(rng, **variant):
    """Hands lean to one color, pawns huddle, and the decks are short or oddly cut."""
    expansions, challenges = variant.get("expansions"), variant.get("challenges", ())
    options = Game(seats=seat_counts(variant)[0], **variant).view().options
    book = rulebook(options)
    cards, roles = [*CITIES, *options.event_cards], sorted(book.role_pool)
    cards = rng.sample(cards, len(cards))
    huddle = rng.sample(CITIES, 3)
    seats = []
    for role in rng.sample(roles, rng.choice(seat_counts(variant))):
        color = rng.choice(COLORS)
        cards.sort(key=lambda card: COLOR_OF.get(card, color) != color or rng.random() < 0.4)
        hand = [cards.pop(0) for _ in range(rng.choice([0, 3, 5, 7, 7]))]
        if role == "virologist":
            cards += hand
            sizes = zip(rng.sample(COLORS, 3), rng.choice([(3, 2, 2), (4, 2, 1)]), strict=True)
            hand = [
                c for suit, n in sizes for c in [c for c in cards if COLOR_OF.get(c) == suit][:n]
            ]
            cards = [card for card in cards if card not in hand]
        cities = huddle + [card for card in hand if card in COLOR_OF][:1]
        seats.append({"role": role, "city": rng.choice(cities), "hand": hand})
    cdc = [cards.pop(0) for _ in range(rng.choice([0, 5, 7, 7]) * (len(seats) == 1))]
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
    for index, seat in enumerate(seats):
        if seat["role"] == "field_operative":
            seat["samples"] = {color: rng.choice([0, 2, 3, 3, 4]) for color in COLORS}
        if (seat["role"] in _RARE_POWERS or len(seats) == 1) and rng.random() < 0.6:
            position["active"], seat["city"] = index, seats[0]["city"]
            position["stations"] = [*{seat["city"]: 0, **dict.fromkeys(position["stations"][1:])}]
    if expansions and rng.random() < 0.2:
        position["mobile_hospital"] = True
        beside = rng.choice(LINKS[seats[position["active"]]["city"]])
        position["cubes"][beside] = dict.fromkeys(rng.sample(COLORS, 2), 2)
    if "virulent_strain" in challenges:
        _add_strain(rng, position, book)
    if book.mutation_events:
        _add_purple(rng, position)
    if len(seats) == 1:
        position["cdc"] = {"hand": cdc}
    if "lab" in challenges:
        _add_lab(rng, position, list(book.diseases))
    return position


def _add_lab(rng, position, colors):
    spare = [card for card in position["player_discard"] if card in COLOR_OF][:4]
    position["player_discard"] = [c for c in position["player_discard"] if c not in spare]
    held = [COLOR_OF.get(card) for card in position["seats"][position["active"]]["hand"]]
    sequences, lines = rng.sample(list(SEQUENCES), len(SEQUENCES)), [None, None]
    for number in range(min(len(position["stations"]), len(spare) // 2)):
        line = lines[number] = {"sequence": sequences.pop()}
        card = SEQUENCES[line["sequence"]]
        color = max(card.allows, key=lambda color: held.count(color) + 4 * rng.random())
        if color in colors and color not in position["diseases"] and rng.random() < 0.7:
            spots = [color if spot == "gray" else spot for spot in card.spots]
            cubes = Counter(rng.sample(spots, rng.choice([0, 2, len(spots), len(spots)])))
            line |= {"color": color, "characterized_by": spare.pop(), "cubes": dict(cubes)}
            if cubes and rng.random() < 0.6:
                line["tested_by"] = spare.pop()
    position["lab"] = {
        "lines": lines,
        "dishes": {dish: dict(Counter(rng.choices(colors, k=rng.randint(0, 3)))) for dish in DISH},
        "discard": sequences[: rng.choice([0, 11, 12])],
        "colors_seen": [],
    }


def _add_strain(rng, position, book):
    drawn = rng.sample(sorted(book.words(VIRULENT_CARD)), position["epidemics_drawn"])
    if drawn:
        strain = rng.choice(
            [*position["diseases"], *(d.id for d in book.diseases.values() if d.can_be_virulent)]
        )
        position["virulent"] = {"strain": strain, "drawn": drawn}
        if strain in position["diseases"] and rng.random() < 0.8:
            position["cubes"] = {k: v for k, v in position["cubes"].items() if strain not in v}
            position["diseases"][strain] = "eradicated"
            position["virulent"]["deck"] = [c for c in ["hidden_pocket"] if c not in drawn]
            if position["player_deck"].count("epidemic") and "player_pile_sizes" not in position:
                position["player_deck"].remove("epidemic")
                position["player_deck"].insert(0, "epidemic")


def _add_purple(rng, position):
    held = [card for seat in position["seats"] for card in seat["hand"] if card in COLOR_OF]
    for city in rng.sample([*position["cubes"], *held], rng.randint(0, 3)):
        position["cubes"].setdefault(city, {})["purple"] = rng.randint(1, 3)
    if rng.random() < 0.3:
        position["diseases"] = dict.fromkeys(rng.sample([*COLORS, "purple"], 4), "cured")
    deck, infection = position["player_deck"], position.pop("infection_deck")
    for event in MUTATION_NAMES:
        deck.insert(rng.randint(0, min(5, len(deck))), event)
    for card in ("mutation_1", "mutation_2"):
        infection.insert(rng.choice([0, 1, 3, len(infection)]), card)
    position["infection_deck"] = infection
    position.pop("player_pile_sizes", None)


def random_game(rng, **options):
    while True:
        try:
            variant = {n: options[n] for n in ("expansions", "challenges", "mode") if n in options}
            return Game(
                position=random_position(rng, **variant), seed=rng.getrandbits(32), **options
            )
        except Malformed:  # more cubes of a color than the box holds, say
            continue


def _cubes(rng, cities):
    return {
        city: {rng.choice([COLOR_OF[city]] * 6 + list(COLORS)): rng.choice([1, 2, 3, 3])}
        for city in cities
    }
