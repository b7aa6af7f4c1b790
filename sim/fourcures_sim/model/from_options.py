"""From a game's options to what the compiled model deals."""

import functools
from collections.abc import Sequence

from fourcures_engine.core.brink_fields import VIRULENT_CARD
from fourcures_engine.core.options import Variant
from fourcures_engine.rules.rulebook import rulebook

from ..tables import MAX_SEATS, ROLE_NAMES, VIRULENT_NAMES, bits_of, mask_of
from .dealing import Deal


def deal_of(variant: Variant, roles: Sequence[str | None]) -> Deal:
    """For players that have chosen these roles, or None for any."""
    chosen = [0 if role is None else 1 << ROLE_NAMES.index(role) for role in roles]
    return Deal.of(
        seats=len(roles),
        epidemics=variant.epidemics,
        event_cards=mask_of(variant.event_cards),
        event_count=variant.spelled_out().event_count,
        roles=role_pool(variant),
        chosen=chosen + [0] * (MAX_SEATS - len(roles)),
        private=(1 << len(roles)) - 1 if variant.hands == "private" else 0,
        virulent=virulent_cards(variant),
        mutation=bool(rulebook(variant).mutation_events),
        panic="worldwide_panic" in variant.challenges,
        lab="lab" in variant.challenges,
        terrorist="bio_terrorist" in variant.challenges,
    )


@functools.lru_cache(maxsize=64)
def role_pool(variant: Variant) -> int:
    return bits_of(rulebook(variant).role_pool, ROLE_NAMES)


@functools.lru_cache(maxsize=64)
def virulent_cards(variant: Variant) -> int:
    return bits_of(rulebook(variant).words(VIRULENT_CARD), VIRULENT_NAMES)
