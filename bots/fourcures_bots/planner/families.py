"""The families of variants. Each has weights of its own, and a recipe in `training/recipes.py`.

This loads no numba.
"""

from fourcures_engine.core.options import Variant

FAMILIES = ("base", "on_the_brink", "challenges", "silent")


def family_of(variant: Variant, all_hidden: bool) -> str:
    if all_hidden:
        return "silent"
    return family_with(bool(variant.expansions), bool(variant.challenges))


def family_with(expansion: bool, challenge: bool) -> str:
    """Where some hand is open."""
    return "challenges" if challenge else "on_the_brink" if expansion else "base"
