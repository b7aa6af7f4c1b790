"""What the virulent cards change. Those that act once need no rule: the board shows their work."""

from math import prod

from fourcures_engine.core.board import City, Color
from fourcures_engine.core.view import View

from . import weights as w


def bears_on(view: View, card: str, color: Color) -> bool:
    virulent = view.virulent
    return virulent is not None and virulent.strain == color and card in virulent.drawn


def danger(view: View, color: Color) -> float:
    """How much more than usual a cube of this color matters."""
    if view.virulent is None or view.virulent.strain != color:
        return 1
    return prod(w.STRAIN.get(card, 1) for card in view.virulent.drawn)


def holding_color(view: View, city: City) -> Color | None:
    """What must be treated before a pawn may leave this city."""
    for color in view.cubes.get(city, ()):
        if view.virulent and bears_on(view, "government_interference", color):
            return None if city in view.virulent.treated else color
    return None
