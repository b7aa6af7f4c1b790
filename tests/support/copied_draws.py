"""Naming to a manual game the cards that a seeded one turned up."""

from collections import defaultdict

from fourcures_engine.core.commands import Reveal
from fourcures_engine.core.pieces import EPIDEMIC
from fourcures_engine.play.decide import advance
from fourcures_engine.play.viewing import view


def cards_turned_up(events):
    """By purpose, in order; a hand's by its seat too."""
    cards = defaultdict(list)
    for event in events:
        match event.type:
            case "game_started":
                cards["first_infection"] += [
                    c for c in event.infection_discard if "mutation" not in c
                ]
                cards["first_discard"] += event.player_discard
                for number, seat in enumerate(event.seats):
                    cards["hand", number] += seat.hand
            case "cdc_seated":
                cards["cdc_hand"] += event.cards
            case "lab_opened":
                cards["sequence"] += [line.sequence for line in event.lines[:1] if line]
            case "cards_drawn":
                cards["draw"] += [*event.cards, *event.mutations]
            case "cdc_drew":
                cards["draw"] += [*event.cards, *event.mutations, *[EPIDEMIC] * event.epidemics]
            case "infection_card_drawn" if event.city:
                cards["infection"].append(event.city)
            case "mutation_card_drawn":
                cards["infection"].append(event.card)
            case "forecast_shown" | "infection_cards_shown":
                cards["look"] += event.cards
            case "epidemic_struck" | "bottom_card_drawn" if event.city:
                cards["bottom"].append(event.city)
            case "sequence_shown":
                cards["sequence"].append(event.card)
            case "virulent_card_shown":
                cards["virulent"].append(event.card)
    return cards


def next_card(cards, awaited, rng):
    """People name the cards of one draw in whatever order."""
    pile = cards[("hand", awaited.seat) if awaited.purpose == "hand" else awaited.purpose]
    place = rng.randint(0, awaited.count - awaited.number) if awaited.purpose == "draw" else 0
    return pile.pop(place)


def copy_draws(state, cards, rng, log):
    while awaited := view(state, None).reveal:
        card = next_card(cards, awaited, rng)
        assert card in awaited.expected
        events, state = advance(state, state.waiting_for[0], Reveal(card))
        log += events
    return state
