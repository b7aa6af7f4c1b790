"""The rules' events. Their fields come from the engine's allow-list, so the two cannot drift."""

from collections.abc import Callable
from functools import partial

from marshmallow import Schema

from fourcures_engine.core import events as ev
from fourcures_engine.wire.events import PUBLIC_FIELDS

from . import fields as f
from . import vocabularies as words
from .commands import COMMAND


class StartingSeatSchema(Schema):
    """A seat as the game begins."""

    role = f.word(words.ROLE)
    city = f.city("Where its pawn stands.")
    hand = f.or_null(f.cards("Its cards; null if they are hidden from you."))
    hand_size = f.whole("How many cards it holds.")
    stored = f.or_null(f.word(words.EVENT_CARD, "The Contingency Planner's stored event."))


def cubes() -> f.Field:
    by_color = f.keyed(f.word(words.COLOR), f.whole())
    return f.keyed(f.city(), by_color, "Cubes by city, then by color, without zeros.")


def diseases() -> f.Field:
    return f.keyed(f.word(words.COLOR), f.word(words.DISEASE), "Each color's state.")


# What a name means in every event that has it.
_USUAL: dict[str, Callable[[], f.Field]] = {
    "active": partial(f.whole, "Whose turn it is."),
    "actions_left": partial(f.whole, "Actions left in this turn."),
    "automatic": partial(f.flag, "Whether the Medic cleared them at no cost."),
    "card": partial(f.word, words.CARD),
    "cards": partial(f.cards, "The cards."),
    "city": f.city,
    "color": partial(f.word, words.COLOR),
    "count": partial(f.whole, "How many cubes."),
    "cubes": cubes,
    "diseases": diseases,
    "epidemics_drawn": partial(f.whole, "Epidemics so far."),
    "for_turn": partial(f.flag, "Whether the pass holds until the turn ends."),
    "giver": partial(f.whole, "The seat that held the card."),
    "infection_discard": partial(f.cities, "Oldest first."),
    "infection_rate": partial(f.whole, "Infection cards a turn, from now on."),
    "loss": partial(f.word, words.LOSS),
    "number": partial(f.whole, "Its number in this game, from 1."),
    "order": partial(f.cities, "Top first."),
    "origin": partial(f.city, "Where the pawn stood."),
    "outbreaks": partial(f.whole, "Outbreaks so far."),
    "pawn": partial(f.whole, "The seat whose pawn moved."),
    "phase": partial(f.word, words.PHASE),
    "player_discard": partial(f.cards, "Oldest first."),
    "receiver": partial(f.whole, "The seat that holds the card now."),
    "replaced": lambda: f.or_null(f.city("Where the station stood, if it was moved.")),
    "seat": partial(f.whole, "The seat, from 0."),
    "source": lambda: f.or_null(f.city("In a chain, the city that set it off.")),
    "stations": partial(f.cities, "The cities with a station."),
    "stored": partial(f.flag, "Whether it was the Contingency Planner's stored event."),
    "teammates": lambda: f.many(f.whole(), "The seats that are asked."),
    "to": partial(f.city, "Where the pawn stands now."),
    "turn": partial(f.whole, "The turn's number, from 1."),
    "waiting_for": lambda: f.many(f.whole(), "The seats that have a decision to make."),
}

_PARTICULAR: dict[type[ev.Event], dict[str, f.Field]] = {
    ev.GameStarted: {"seats": f.many(f.one(StartingSeatSchema), "In seat order.")},
    ev.MoveMade: {"command": f.UnionField(COMMAND)},
    ev.ConsentRequested: {"command": f.UnionField(COMMAND)},
    ev.PawnMoved: {"by": f.word(words.COMMAND_TYPE)},
    ev.InfectionPrevented: {"by": f.word(words.PROTECTION)},
    ev.EventStored: {"card": f.word(words.EVENT_CARD)},
    ev.EventPlayed: {"card": f.word(words.EVENT_CARD)},
    ev.ForecastShown: {"cards": f.cities("Top first.")},
    ev.EpidemicStruck: {"city": f.or_null(f.city("Null if the infection deck was empty."))},
    ev.InfectionCardDrawn: {"city": f.or_null(f.city("Null if the infection deck was empty."))},
    ev.Intensified: {"cities": f.cities("The shuffled cards, sorted by id.")},
    ev.CardsDrawn: {
        "cards": f.or_null(f.cards("Those that joined the hand; null if hidden from you.")),
        "count": f.whole("How many joined the hand."),
        "epidemics": f.whole("How many were epidemics."),
    },
}

GAME_EVENT_FIELDS: dict[type[ev.Event], dict[str, f.Field]] = {
    kind: {name: _USUAL[name]() for name in names if name not in _PARTICULAR.get(kind, ())}
    | _PARTICULAR.get(kind, {})
    for kind, names in PUBLIC_FIELDS.items()
}
