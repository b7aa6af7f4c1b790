"""What is in the box, as JSON, so that no client need type a rule's number again."""

from typing import Any

from ..core import pieces
from ..core.board import COLORS
from ..rules.roles import cards_per_cure

_BASE_GAME = {"expansion": None, "challenge": None}


def catalogue_to_json() -> dict[str, Any]:
    """In each list the base game comes first, and what is new goes last."""
    return {
        "roles": [_role_to_json(role) for role in pieces.ROLES],
        "event_cards": [{"id": card, **_BASE_GAME} for card in pieces.EVENT_CARDS],
        "diseases": [
            {"id": color, **_BASE_GAME, "cubes": pieces.CUBES_PER_COLOR} for color in COLORS
        ],
        "seats": [{**_BASE_GAME, "min": pieces.MIN_SEATS, "max": pieces.MAX_SEATS}],
        "epidemics": [{**_BASE_GAME, "min": pieces.MIN_EPIDEMICS, "max": pieces.MAX_EPIDEMICS}],
        "limits": {
            "stations": pieces.STATION_LIMIT,
            "cubes_per_city": pieces.CUBES_PER_CITY,
            "cards_per_draw": pieces.CARDS_PER_DRAW,
        },
        "tracks": {
            "infection_rates": list(pieces.INFECTION_RATES),
            "losing_outbreak": pieces.LOSING_OUTBREAK,
        },
    }


def _role_to_json(role: pieces.Role) -> dict[str, Any]:
    return {
        "id": role,
        **_BASE_GAME,
        "hand_limit": pieces.HAND_LIMIT,
        "actions": pieces.ACTIONS_PER_TURN,
        "cure_cards": cards_per_cure(role),
    }
