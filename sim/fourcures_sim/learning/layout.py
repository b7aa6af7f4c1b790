"""An observation's fields, in order: each one's shape and its greatest value. All are bytes."""

import math

import numpy as np

from . import names
from .actions import ACTIONS, LONGEST_SERIES
from .names import SEATS

PILES = 8
_CITIES, _CARDS, _COLORS = len(names.CITIES), len(names.CARDS), len(names.COLORS)
_EVENT_CARDS, _INFECTION_CARDS = len(names.EVENT_CARDS), len(names.INFECTION_CARDS)
_SEQUENCE_CARDS = len(names.SEQUENCE_CARDS)

FIELDS: dict[str, tuple[tuple[int, ...], int]] = {
    # The options
    "seats": ((), SEATS),
    "you": ((), SEATS - 1),
    "epidemics": ((), 7),
    "rule_sets": ((len(names.RULE_SETS),), 1),
    "event_pool": ((_EVENT_CARDS,), 1),
    "event_count": ((), _EVENT_CARDS),
    # The turn
    "won": ((), 1),
    "lost": ((), 1),
    "turn": ((), 80),
    "active": ((SEATS,), 1),
    "step": ((len(names.STEPS),), 1),
    "phase": ((len(names.PHASES),), 1),
    "waiting_for": ((SEATS,), 1),
    "passed": ((SEATS,), 1),
    "passed_for_turn": ((SEATS,), 1),
    "actions_left": ((), 16),
    "used": ((len(names.POWERS),), 1),
    "chosen": ((len(ACTIONS),), LONGEST_SERIES),
    # The seats
    "roles": ((SEATS, len(names.ROLES)), 1),
    "pawns": ((SEATS, _CITIES), 1),
    "hands": ((SEATS, _CARDS), 1),
    "hand_sizes": ((SEATS,), 16),
    "hand_open": ((SEATS,), 1),
    "known": ((_CARDS,), 1),
    "stored": ((_EVENT_CARDS,), 1),
    # The board
    "cubes": ((_COLORS, _CITIES), 3),
    "stations": ((_CITIES,), 1),
    "supply": ((_COLORS,), 24),
    "cured": ((_COLORS,), 1),
    "eradicated": ((_COLORS,), 1),
    "outbreaks": ((), 8),
    # The player cards
    "player_deck_size": ((), 80),
    "pile_sizes": ((PILES,), 80),
    "pile_epidemics": ((PILES,), 7),
    "player_discard": ((_CARDS,), 1),
    "spent_events": ((_EVENT_CARDS,), 1),
    "epidemics_drawn": ((), 7),
    "epidemics_pending": ((), 2),
    # The infection cards
    "infection_depth": ((_INFECTION_CARDS,), _INFECTION_CARDS),
    "infection_layer_size": ((_INFECTION_CARDS,), _INFECTION_CARDS),
    "infection_discard": ((_INFECTION_CARDS,), 1),
    "infection_rate": ((), 4),
    "infections_drawn": ((), 5),
    "quiet_night": ((), 1),
    # On the Brink
    "samples": ((_COLORS,), 24),
    "was_generalist": ((), 1),
    "mobile_hospital": ((), 1),
    "special_orders": ((SEATS,), 1),
    "just_cured": ((_COLORS,), 1),
    "lasting_events": ((len(names.LASTING_EVENTS),), 2),
    "lasting_until": ((len(names.LASTING_EVENTS), SEATS), 1),
    "strain": ((_COLORS,), 1),
    "virulent_cards": ((len(names.VIRULENT_CARDS),), 2),
    "strain_treated": ((_CITIES,), 1),
    "strain_cubes_removed": ((), 4),
    "rate_triggered": ((), 1),
    "mutations_pending": ((len(names.MUTATION_EVENTS),), 1),
    "mutations_resolved": ((len(names.MUTATION_EVENTS),), 1),
    # Consent and talk
    "proposer": ((SEATS,), 1),
    "declined": ((SEATS,), 1),
    "collecting": ((SEATS, _COLORS), 1),
    "asked_to_meet": ((_CITIES,), 2),
    "asked_to_treat": ((_CITIES,), 2),
    # The Bio-Terrorist
    "terrorist_state": ((len(names.TERRORIST_STATES),), 1),
    "terrorist_could_be": ((_CITIES,), 1),
    "terrorist_actions_left": ((), 3),
    "terrorist_captor": ((SEATS,), 1),
    "terrorist_follows": ((SEATS,), 1),
    # In the Lab
    "dishes": ((len(names.DISHES), _COLORS), 24),
    "line_sequences": ((2, _SEQUENCE_CARDS), 1),
    "line_colors": ((2, _COLORS), 1),
    "line_tested": ((2,), 1),
    "line_cubes": ((2, _COLORS), 8),
    "line_empty_spots": ((2, len(names.SPOTS)), 4),
    "line_cards": ((_CITIES,), 2),
    "sequence_deck_size": ((), _SEQUENCE_CARDS),
    "sequence_discard": ((_SEQUENCE_CARDS,), 1),
    "sequence_shown": ((_SEQUENCE_CARDS,), 1),
    "colors_seen": ((_COLORS,), 1),
    "cdc_hand": ((_CARDS,), 1),
    "cdc_acts": ((), 1),
    "cdc_decides": ((), 1),
    "retired_roles": ((len(names.ROLES),), 1),
}

OBSERVATION = np.dtype([(name, np.uint8, shape) for name, (shape, _) in FIELDS.items()])
GREATEST = np.concatenate([np.full(math.prod(s), most, np.uint8) for s, most in FIELDS.values()])
GREATEST.flags.writeable = False
