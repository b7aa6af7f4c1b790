"""Counting cards: which cities are about to be infected."""

from collections.abc import Sequence

from fourcures_engine.content.base.roles import QUARANTINE_SPECIALIST
from fourcures_engine.core.board import COLOR_OF, COLORS, LINKS, City, Color, city_cards
from fourcures_engine.core.pieces import CARDS_PER_DRAW, CUBES_PER_CITY, LOSING_OUTBREAK
from fourcures_engine.core.view import View


def city_layers(view: View) -> Sequence[tuple[City, ...]]:
    """The infection deck's layers without Mutation cards, which only a challenge brings."""
    if not view.options.challenges:
        return view.infection_layers
    return [cities for layer in view.infection_layers if (cities := city_cards(layer))]


def chances_in_draws(view: View, draws: int) -> dict[City, float]:
    """Each city's chance of being among the next infection cards, barring an epidemic."""
    chances: dict[City, float] = {}
    for layer in city_layers(view):
        if draws <= 0:
            break
        chances |= dict.fromkeys(layer, min(1, draws / len(layer)))
        draws -= len(layer)
    return chances


def chances_in_turns(view: View, turns: int) -> dict[City, float]:
    """The same for whole turns, in which an epidemic may bring the discard pile back."""
    draws = view.infection_rate * (turns - view.quiet_night)
    epidemic = _epidemic_chance(view, turns * CARDS_PER_DRAW)
    chances = {
        city: chance * (1 - epidemic / 2) for city, chance in chances_in_draws(view, draws).items()
    }
    draws_after = view.infection_rate * (turns + 1) / 2
    discards = city_cards(view.infection_discard)
    again = epidemic * min(1, draws_after / (len(discards) + 1))
    return chances | dict.fromkeys(discards, again)


def cubes_in(view: View, city: City, color: Color | None = None) -> int:
    """A city's cubes of a color, by default its own."""
    return view.cubes[city].get(color or COLOR_OF[city], 0) if city in view.cubes else 0


def full_neighbors(view: View, city: City, color: Color) -> int:
    return sum(cubes_in(view, neighbor, color) == CUBES_PER_CITY for neighbor in LINKS[city])


def quarantined(view: View) -> tuple[City, ...]:
    for seat in view.seats:
        if seat.role == QUARANTINE_SPECIALIST.id:
            return (seat.city, *LINKS[seat.city])
    return ()


def outbreaks_if_drawn(view: View, city: City) -> int:
    """Counts a chain to its second link."""
    full = [
        color
        for color, count in view.cubes.get(city, {}).items()
        if count == CUBES_PER_CITY and (color == COLOR_OF[city] or color not in COLORS)
    ]
    if not full or city in quarantined(view):
        return 0
    return sum(1 + full_neighbors(view, city, color) for color in full)


def outbreaks_to_fear(view: View) -> float:
    """Those to expect from the coming infection step, and one more if any would lose the game."""
    chances = chances_in_draws(view, view.infection_rate)
    expected = sum(outbreaks_if_drawn(view, city) * chance for city, chance in chances.items())
    return expected + (view.outbreaks + 1 >= LOSING_OUTBREAK and expected > 0)


def _epidemic_chance(view: View, cards: int) -> float:
    expected = 0.0
    for pile in view.player_piles:
        drawn = min(cards, pile.size)
        expected += pile.epidemics * drawn / pile.size
        cards -= drawn
    return min(1, expected)
