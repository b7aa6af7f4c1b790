"""What is in the box, as JSON, so that no client need type a rule's number again."""

from typing import Any

from ..content.on_the_brink.lasting import LastingEventCard
from ..content.on_the_brink.virulent import VirulentCard
from ..core import pieces
from ..rules.content import Challenge, Content
from ..rules.installed import CHALLENGES, MODES, ROLES, SETS, SOURCES, set_of


def catalogue_to_json() -> dict[str, Any]:
    """In each list the base game comes first, and what is new goes last."""
    sets = SETS.values()
    diseases = [(s.id, disease) for s in sets for disease in s.diseases]
    diseases += [(c.id, disease) for c in CHALLENGES.values() for disease in c.diseases]
    return {
        "roles": [
            {"id": role.id, **_source(SOURCES[role.id][0])}
            | {name: getattr(role, name) for name in ("hand_limit", "actions", "cure_cards")}
            | {"parts_with_any_card": role.parts_with_any_city_card}
            | {"commands": [kind.type for rule in role.rules for kind in rule.commands]}
            for role in ROLES.values()
        ],
        "event_cards": [
            {"id": card.id, **_source(s.id), "lasts": _lasts(card)}
            for s in sets
            for card in s.event_cards
        ],
        "challenge_cards": [
            {"id": card, **_source(c.id), "deck": deck}
            for c in CHALLENGES.values()
            for deck, vocabulary in (("player", pieces.CARD), ("infection", pieces.INFECTION_CARD))
            for card in c.words.get(vocabulary, ())
        ],
        "virulent_cards": [
            {"id": card.id, "expansion": s.id, "challenge": card.only_with, "boxes": card.boxes}
            for s in sets
            for card in s.always
            if isinstance(card, VirulentCard)
        ],
        "diseases": [
            {"id": d.id, **_source(source), "cubes": d.cubes, "can_be_virulent": d.can_be_virulent}
            for source, d in diseases
        ],
        "expansions": [{"id": s.id, "needs": s.needs} for s in sets if s.id],
        "challenges": [_choice(challenge) for challenge in CHALLENGES.values()],
        "modes": [_choice(mode) for mode in MODES.values()],
        "seats": [
            *(_range(s.id, pieces.MIN_SEATS, s.most_seats) for s in sets if not s.needs),
            *(
                _range(c.id, c.seats[0], c.seats[-1])
                for c in (CHALLENGES | MODES).values()
                if c.seats
            ),
        ],
        "epidemics": [
            _range(s.id, pieces.MIN_EPIDEMICS, s.most_epidemics) for s in sets if not s.needs
        ],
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


def _lasts(card: Content) -> str | None:
    if not isinstance(card, LastingEventCard):
        return None
    return "round" if card.lasts_a_round else "until_used"


def _choice(choice: Challenge) -> dict[str, Any]:
    excluding = [name for name, other in CHALLENGES.items() if choice.id in other.excludes]
    excludes = sorted({*choice.excludes, *excluding})
    return {"id": choice.id, "expansion": set_of(choice).id, "excludes": excludes}


def _range(source: str | None, least: int, most: int) -> dict[str, Any]:
    return {
        **_source(source),
        "mode": source if source in MODES else None,
        "min": least,
        "max": most,
    }


def _source(name: str | None) -> dict[str, str | None]:
    if name in SETS:
        return {"expansion": name, "challenge": None}
    owner = set_of((CHALLENGES | MODES)[name or ""])
    return {"expansion": owner.id, "challenge": name if name in CHALLENGES else None}
