"""From a seat's view to the compiled model's state."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from fourcures_engine.content.in_the_lab.lab.events import cards_on
from fourcures_engine.content.on_the_brink.commands import AcquireCard
from fourcures_engine.core.commands import TakeCard
from fourcures_engine.core.view import View
from fourcures_engine.rules.rulebook import rulebook

from .. import tables
from ..tables import CARD_NUMBERS, COLOR_NAMES, MAX_SEATS, bits_of, mask_of, size_of
from .arrays import CITIES_OF, DRIVES
from .from_lab import lab_from
from .from_options import role_pool, virulent_cards
from .moves import AIRLIFT, CHARTER, DIRECT, DISPATCH, DRIVE, ESCORT, FLY, RETURN_SAMPLE, SHUTTLE
from .seating import place_of, players_in, seat_at
from .state import (
    ACTING,
    INTENSIFYING,
    MAX_LAYERS,
    MAX_PILES,
    NO_TURN,
    NOBODY,
    RESPONDING,
    State,
    Terrorist,
)
from .to_command import KINDS

_STAGES = {
    "actions": ACTING,
    "after_cure": ACTING,
    "before_draw": ACTING,
    "mutation_order": RESPONDING,
    "before_intensify": INTENSIFYING,
    "between_epidemics": RESPONDING,
    "before_infection": RESPONDING,
    "cdc": ACTING,
}
_NO_TERRORIST = Terrorist.blank()
_JOURNEYS = (DRIVE, SHUTTLE, DISPATCH, DIRECT, CHARTER, AIRLIFT, FLY, ESCORT)


def state_from(view: View) -> State:
    return State.of(
        stage=_STAGES[view.step],
        forecasting=view.phase == "forecast",
        active=place_of(view.active, view),
        terrorist=_terrorist(view),
        actions_left=view.actions_left,
        cdc_acts=view.acting_step == "cdc",
        has_lab=view.lab is not None,
        lab=lab_from(view),
        **_this_turn(view),
        **_lasting(view),
        **_virulent(view),
        **_seats(view),
        **_board(view),
        **_player_cards(view),
        **_infection_cards(view),
        **_out_of_reach(view),
    )


def _padded(values: Sequence[int], length: int) -> list[int]:
    return [*values, *[0] * (length - len(values))]


def _this_turn(view: View) -> dict[str, Any]:
    return {
        "actions_over": view.step == "before_draw",
        "just_cured": 1 + COLOR_NAMES.index(view.just_cured) if view.just_cured else 0,
        "used": sum(1 << KINDS[power] for power in view.used),
        "was_generalist": view.was_generalist or view.seats[view.active].role == "generalist",
        "hospital": view.mobile_hospital,
        "orders": 0 if view.special_orders is None else 1 << place_of(view.special_orders, view),
    }


def _lasting(view: View) -> dict[str, Any]:
    until, stored = [0] * len(tables.LASTING_NAMES), 0
    for event in view.lasting_events:
        place = tables.LASTING_NAMES.index(event.card)
        until[place] = NO_TURN if event.seat is None else 1 << place_of(event.seat, view)
        stored |= event.stored << place
    discount = bool(until[tables.BROKEN_THROUGH]) + (tables.LAB_DISCOUNT if view.lab else 0)
    return {"lasting": until, "lasting_stored": stored, "discount": discount}


def _virulent(view: View) -> dict[str, Any]:
    seen = view.virulent
    if seen is None:
        return {"strain": NOBODY}
    due = seen.drawn[-1:] if view.step == "before_intensify" else ()
    return {
        "virulent": virulent_cards(view.options),
        "strain": COLOR_NAMES.index(seen.strain) if seen.strain else NOBODY,
        "in_force": bits_of(set(seen.drawn) - set(due), tables.VIRULENT_NAMES),
        "virulent_due": bits_of(due, tables.VIRULENT_NAMES),
        "treated": mask_of(seen.treated),
        "rate_triggered": seen.rate_triggered,
        "boxed": seen.cubes_removed,
    }


def _terrorist(view: View) -> Terrorist:
    if (him := view.terrorist) is None:
        return _NO_TERRORIST
    cards = view.seats[him.seat].hand_size
    return Terrorist.of(plays=True, suspects=mask_of(view.terrorist_could_be), cards=cards)


def _seats(view: View) -> dict[str, Any]:
    players = players_in(view).values()
    roles = [tables.ROLE_NAMES.index(seat.role) for seat in players]
    samples = {color: cubes for seat in view.seats for color, cubes in seat.samples.items()}
    return {
        "seats": len(roles),
        "hands": len(roles) + bool(view.cdc),
        "role_pool": role_pool(view.options),
        "retired": bits_of(view.cdc.retired_roles if view.cdc else (), tables.ROLE_NAMES),
        "role": _padded(roles, MAX_SEATS),
        "seat_of": [roles.index(role) if role in roles else NOBODY for role in range(tables.ROLES)],
        "city": _padded([CARD_NUMBERS[seat.city] for seat in players], MAX_SEATS),
        "samples": [samples.get(color, 0) for color in COLOR_NAMES],
    }


def _board(view: View) -> dict[str, Any]:
    cubes = {color: [0, 0, 0] for color in COLOR_NAMES}
    for city, here in view.cubes.items():
        for color, number in here.items():
            for level in range(number):
                cubes[color][level] |= 1 << CARD_NUMBERS[city]
    diseases = list(enumerate(view.diseases.get(color, "active") for color in COLOR_NAMES))
    return {
        "stations": mask_of(view.stations),
        "to_station": _to_station(view.stations),
        "cubes": list(cubes.values()),
        "colors": len(view.supply),
        "panic": "worldwide_panic" in view.options.challenges,
        "supply": [view.supply.get(color, 0) for color in COLOR_NAMES],
        "cured": sum((disease != "active") << color for color, disease in diseases),
        "eradicated": sum((disease == "eradicated") << color for color, disease in diseases),
        "outbreaks": view.outbreaks,
    }


@functools.lru_cache(maxsize=256)
def _to_station(stations: tuple[str, ...]) -> Any:
    drives = np.asarray(DRIVES)[[CARD_NUMBERS[city] for city in stations]]
    return drives.min(axis=0, initial=tables.OUT_OF_REACH)


def _player_cards(view: View) -> dict[str, Any]:
    players = players_in(view).values()
    hands = [mask_of(seat.hand or seat.known) for seat in players]
    if any(seat.hand is None for seat in players):
        for command in view.legal:
            if type(command) is TakeCard or type(command) is AcquireCard:
                hands[place_of(command.seat, view)] |= 1 << CARD_NUMBERS[command.card]
    unseen = [seat.hand_size - size_of(hand) for seat, hand in zip(players, hands, strict=True)]
    hands += [mask_of(view.cdc.hand)] if view.cdc else []
    stored = mask_of(seat.stored for seat in view.seats if seat.stored)
    discard = mask_of(card for card in view.player_discard if card in CARD_NUMBERS)
    gone = mask_of([*view.spent_events, *(lasting.card for lasting in view.lasting_events)])
    gone |= mask_of(
        card for line in (view.lab.lines if view.lab else ()) for card in cards_on(line)
    )
    deck = (tables.ALL_CITIES | mask_of(view.options.event_cards)) & ~(
        sum(hands) | stored | discard | gone
    )
    mutations = set(tables.MUTATION_NAMES if rulebook(view.options).mutation_events else ())
    mutations -= {*view.player_discard, *view.mutations_pending}
    places = sum(unseen) + sum(pile.size - pile.epidemics for pile in view.player_piles)
    all_in_use = view.options.event_count in (None, len(view.options.event_cards))
    sizes = _bottom_first([pile.size for pile in view.player_piles], MAX_PILES)
    epidemics = _bottom_first([pile.epidemics for pile in view.player_piles], MAX_PILES)
    return {
        "hand": _padded(hands, MAX_SEATS),
        "unseen": _padded(unseen, MAX_SEATS),
        "private": sum((not seat.hand_open) << place for place, seat in enumerate(players)),
        "viewer": place_of(view.active if view.you is None else view.you, view),
        "hinted": _hinted(view),
        "known": mask_of(card for seat in view.seats for card in seat.known),
        "collected": _collected(view),
        "stored": stored,
        "player_discard": discard,
        "deck": deck,
        "surplus": 0 if all_in_use else max(0, size_of(deck) + len(mutations) - places),
        "mutations": bits_of(mutations, tables.MUTATION_NAMES),
        "mutations_due": bits_of(view.mutations_pending, tables.MUTATION_NAMES),
        "deck_size": view.player_deck_size,
        "piles": len(sizes),
        "pile_size": _padded(sizes, MAX_PILES),
        "pile_epidemics": _padded(epidemics, MAX_PILES),
        "epidemics_drawn": view.epidemics_drawn,
        "epidemics_due": view.epidemics_pending,
    }


def _hinted(view: View) -> int:
    """In its own city the active seat has no need to guess: it would be offered the card."""
    cities = {seat.city for seat in players_in(view).values() if seat.hand is None}
    return mask_of(cities - {view.seats[view.active].city} if view.you == view.active else cities)


def _collected(view: View) -> list[int]:
    cards = [0] * MAX_SEATS
    for signal in view.signals:
        if signal.color:
            cards[place_of(signal.seat, view)] |= int(CITIES_OF[COLOR_NAMES.index(signal.color)])
    return cards


def _infection_cards(view: View) -> dict[str, Any]:
    groups = view.infection_layers
    layers = _bottom_first([mask_of(layer) for layer in groups], MAX_LAYERS)
    return {
        "layers": len(layers),
        "layer": _padded(layers, MAX_LAYERS),
        "infection_discard": mask_of(view.infection_discard),
        "infections_done": view.infections_drawn,
        "quiet_night": view.quiet_night,
    }


def _bottom_first(parts: list[int], most: int) -> list[int]:
    """Turn a deck's parts over. If a custom position has too many, the deepest become one."""
    if len(parts) > most:
        parts = [*parts[: most - 1], sum(parts[most - 1 :])]
    return parts[::-1]


def _out_of_reach(view: View) -> dict[str, Any]:
    """What the seat cannot ask for: others' event cards outside its actions, and refused moves."""
    # Only the Field Operative himself returns a sample.
    refused = [(seat_at(place, view) != view.you) << RETURN_SAMPLE for place in range(MAX_SEATS)]
    unwilling = set()
    for declined in view.declined:
        if declined.seat == view.you:
            refused[place_of(declined.teammate, view)] |= 1 << KINDS[declined.type]
            unwilling.add((declined.teammate, declined.type))
    for earlier in view.declined_this_turn:
        if earlier.seat == view.you:
            fields = (getattr(earlier.command, name, None) for name in ("pawn", "passenger"))
            is_moved = earlier.teammate in fields
            # One who will not be moved is not asked again by another means or to another city.
            for kind in _JOURNEYS if is_moved else (KINDS[earlier.command.type],):
                refused[place_of(earlier.teammate, view)] |= 1 << kind
            unwilling.add((earlier.teammate, earlier.command.type))
    unannounced = {card for seat in view.seats for card in seat.known}.difference(view.told)
    withheld = [
        card
        for holder, seat in enumerate(view.seats)
        for card in (*(seat.hand or seat.known), seat.stored)
        if holder != view.you
        and card
        and card in tables.EVENT_CARD_NAMES
        and (view.phase != "actions" or (holder, card) in unwilling or card in unannounced)
    ]
    return {"refused": refused, "withheld": mask_of(withheld)}
