"""What is in the box, as JSON, so that no client need type a rule's number again."""

from typing import Any

from ..core import pieces
from ..rules.installed import CHALLENGES, ROLES, SETS, SOURCES

_BASE_GAME = {"expansion": None, "challenge": None}


def catalogue_to_json() -> dict[str, Any]:
    """In each list the base game comes first, and what is new goes last."""
    sets = SETS.values()
    diseases = [(s.id, disease) for s in sets for disease in s.diseases]
    diseases += [(c.id, disease) for c in CHALLENGES.values() for disease in c.diseases]
    return {
        "roles": [
            {"id": role.id, **_source(SOURCES[role.id][0])}
            | {name: getattr(role, name) for name in ("hand_limit", "actions", "cure_cards")}
            for role in ROLES.values()
        ],
        "event_cards": [{"id": card.id, **_source(s.id)} for s in sets for card in s.event_cards],
        "diseases": [{"id": d.id, **_source(source), "cubes": d.cubes} for source, d in diseases],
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


def _source(name: str | None) -> dict[str, str | None]:
    if name not in CHALLENGES:
        return {"expansion": name, "challenge": None}
    owner = next(s for s in SETS.values() if CHALLENGES[name] in s.challenges)
    return {"expansion": owner.id, "challenge": name}
