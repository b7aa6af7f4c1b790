"""From a game's options to what the compiled model deals."""

from collections.abc import Sequence

from fourcures_engine.core.options import Variant

from ..tables import ALL_ROLES, BASE_ROLE_MASK, MAX_SEATS, ROLE_NAMES, mask_of
from .dealing import Deal


def deal_of(variant: Variant, roles: Sequence[str | None]) -> Deal:
    """For seats that have chosen these roles, or None for any."""
    chosen = [0 if role is None else 1 << ROLE_NAMES.index(role) for role in roles]
    return Deal.of(
        seats=len(roles),
        epidemics=variant.epidemics,
        event_cards=mask_of(variant.event_cards),
        event_count=variant.spelled_out().event_count,
        roles=ALL_ROLES if variant.expansions else BASE_ROLE_MASK,
        chosen=chosen + [0] * (MAX_SEATS - len(roles)),
        private=(1 << len(roles)) - 1 if variant.hands == "private" else 0,
        virulent="virulent_strain" in variant.challenges,
        mutation="mutation" in variant.challenges,
    )
