"""Infections, outbreaks and epidemics."""

from ..core import events as ev
from ..core.board import COLOR_OF, LINKS, City, Color
from ..core.chance import shuffle
from ..core.draft import Draft
from ..core.pieces import CUBES_PER_CITY, LOSING_OUTBREAK, RoleId, infection_rate
from ..core.state import State
from .rule import shared


def cards_due(state: State) -> int:
    """How many cards this turn's infection step turns."""
    return state.infection_rate


def protector(state: State, city: City, color: Color) -> RoleId | None:
    """The role that keeps a color's cubes and outbreaks out of a city, if any."""
    powers = state.rules.protections
    for seat, role in enumerate(state.roles):
        if role in powers and powers[role](state, seat, city, color):
            return role
    return None


def draw_infection_card(game: Draft) -> None:
    city = game.infection_deck[0] if game.infection_deck else None
    game.emit(shared(ev.InfectionCardDrawn, city))
    if city:
        _infect(game, city, 1)
        for on_infection_card in game.rules.hooks.on_infection_card:
            on_infection_card(game, city)


def begin_epidemic(game: Draft) -> None:
    """Increase and Infect. A window comes before Intensify."""
    number = game.epidemics_drawn + 1
    city = game.infection_deck[-1] if game.infection_deck else None
    game.emit(ev.EpidemicStruck(number, infection_rate(number), city))
    if city:
        _infect(game, city, CUBES_PER_CITY)


def intensify(game: Draft) -> None:
    label = f"epidemic{game.epidemics_drawn}"
    game.emit(ev.Intensified(shuffle(game.seed, game.infection_discard, label)))


def _infect(game: Draft, city: City, count: int) -> None:
    color = COLOR_OF[city]
    if game.diseases[color] == "eradicated":
        game.emit(ev.InfectionPrevented(city, color, "eradication"))
    elif _place(game, city, color, count):
        _break_out(game, city, color)


def _place(game: Draft, city: City, color: Color, count: int) -> bool:
    """Places the cubes that fit, and tells whether the city overflows."""
    if role := protector(game, city, color):
        game.emit(ev.InfectionPrevented(city, color, role))
        return False
    room = CUBES_PER_CITY - game.cubes.get(city, {}).get(color, 0)
    needed = min(count, room)
    placed = min(needed, game.supply[color])
    if placed:
        game.emit(shared(ev.CubesPlaced, city, color, placed))
    if placed < needed:
        game.emit(ev.GameLost("cubes"))
        return False
    return count > room


def _break_out(game: Draft, first: City, color: Color) -> None:
    queue: list[tuple[City, City | None]] = [(first, None)]
    overflowed = {first}
    for city, source in queue:
        game.emit(ev.OutbreakOccurred(city, color, game.outbreaks + 1, source))
        if game.outbreaks >= LOSING_OUTBREAK:
            game.emit(ev.GameLost("outbreaks"))
            return
        for neighbor in LINKS[city]:
            if neighbor not in overflowed and _place(game, neighbor, color, 1):
                overflowed.add(neighbor)
                queue.append((neighbor, city))
            if game.status == "lost":
                return
