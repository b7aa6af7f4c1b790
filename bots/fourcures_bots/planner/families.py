"""The families of variants. Each has weights of its own, and a recipe in `training/recipes.py`.

This loads no numba.
"""

from collections.abc import Collection

FAMILIES = (
    *("base", "on_the_brink", "challenges", "silent"),
    *("in_the_lab", "lab", "solo", "solo_lab", "terrorist"),
)
# The first whose parts a variant has.
_BY_PARTS = {
    "solo_lab": {"solo", "lab"},
    "solo": {"solo"},
    "lab": {"lab"},
    "terrorist": {"bio_terrorist"},
    "in_the_lab": {"in_the_lab"},
}


def family_of(parts: Collection[str], all_hidden: bool = False) -> str:
    """Only the base game and On the Brink have a network for tables where no hand is open."""
    for family, needed in _BY_PARTS.items():
        if needed.issubset(parts):
            return family
    return "silent" if all_hidden else FAMILIES[min(len(parts), 2)]
