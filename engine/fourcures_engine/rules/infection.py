"""Infections, outbreaks and epidemics."""

from ..core import events as ev
from ..core.board import COLOR_OF, LINKS, City, Color
from ..core.chance import shuffle
from ..core.pieces import CUBES_PER_CITY, LOSING_OUTBREAK, RoleId, infection_rate
from . import draws
from .draft import Draft
from .endings import lose
from .hooks import Spread
from .rule import shared
from .state import State

_USUAL_SPREAD = Spread()


def rate_in_force(state: State) -> int:
    rate = state.infection_rate
    for hook in state.rules.hooks.rate_in_force:
        rate = hook(state, rate)
    return rate


def cards_due(state: State) -> int:
    """How many cards this turn's infection step turns."""
    hooks = state.rules.hooks
    count = rate_in_force(state) if hooks.rate_in_force else state.infection_rate
    for hook in hooks.cards_due:
        count = hook(state, count)
    return count


def protector(state: State, city: City, color: Color) -> RoleId | None:
    """The role that keeps a color's cubes and outbreaks out of a city, if any."""
    powers = state.rules.protections
    for role in state.roles:
        if role in powers and powers[role](state, state.roles.index(role), city, color):
            return role
    return None


def draw_infection_card(game: Draft) -> None:
    if not game.infection_deck:
        game.emit(ev.InfectionCardDrawn(None))
        return
    card, hooks = draws.top_infection_cards(game, 1, "infection")[0], game.rules.hooks
    if card in COLOR_OF:
        game.emit(shared(ev.InfectionCardDrawn, card))
        count = 1
        for cubes_for_card in hooks.cubes_for_card:
            count = cubes_for_card(game, card, count)
        infect(game, card, COLOR_OF[card], count)
    for on_infection_card in hooks.on_infection_card:
        if game.status == "playing":
            on_infection_card(game, card)


def resolve_drawn_card(game: Draft) -> None:
    """Begins on the next of the drawn cards that join no hand, if there is one."""
    if game.mutations_pending:
        for hook in game.rules.hooks.resolve_drawn_card:
            hook(game)
    elif game.epidemics_pending:
        _begin_epidemic(game)


def _begin_epidemic(game: Draft) -> None:
    """Increase and Infect. A window comes before Intensify."""
    for before_epidemic in game.rules.hooks.before_epidemic:
        before_epidemic(game)
    number, city = game.epidemics_drawn + 1, draws.lowest_city(game)
    game.emit(shared(ev.EpidemicStruck, number, infection_rate(number), city))
    if city:
        infect(game, city, COLOR_OF[city], CUBES_PER_CITY)
    for after_infection in game.rules.hooks.after_epidemic_infection:
        if game.status == "playing":
            after_infection(game)


def intensify(game: Draft) -> None:
    for before_intensify in game.rules.hooks.before_intensify:
        before_intensify(game)
    if game.status == "playing":
        order = shuffle(game.seed, game.infection_discard, f"epidemic{game.epidemics_drawn}")
        game.emit(ev.Intensified(order))


def infect(game: Draft, city: City, color: Color, count: int) -> None:
    """One card's worth of cubes on a city, with the outbreaks that follow."""
    if game.status != "playing":
        return
    if game.diseases[color] == "eradicated":
        game.emit(shared(ev.InfectionPrevented, city, color, "eradication"))
    elif _place(game, city, color, count):
        _break_out(game, city, color)


def _place(game: Draft, city: City, color: Color, count: int) -> bool:
    """Places the cubes that fit, and tells whether the city overflows."""
    if role := protector(game, city, color):
        game.emit(shared(ev.InfectionPrevented, city, color, role))
        return False
    here = game.cubes.get(city)
    room = CUBES_PER_CITY - here.get(color, 0) if here else CUBES_PER_CITY
    needed = count if count < room else room
    supply = game.supply[color]
    if placed := needed if needed < supply else supply:
        game.emit(shared(ev.CubesPlaced, city, color, placed))
        for on_cubes_placed in game.rules.hooks.on_cubes_placed:
            on_cubes_placed(game, color)
    if placed < needed:
        lose(game, "cubes", color)
        return False
    return count > room


def _break_out(game: Draft, first: City, color: Color) -> None:
    spread = _USUAL_SPREAD
    for hook in game.rules.hooks.spread:
        spread = hook(game, color, spread)
    queue: list[tuple[City, City | None]] = [(first, None)]
    overflowed = {first}
    for city, source in queue:
        number = min(game.outbreaks + spread.marker_steps, LOSING_OUTBREAK)
        game.emit(shared(ev.OutbreakOccurred, city, color, number, source))
        if number == LOSING_OUTBREAK:
            lose(game, "outbreaks")
            return
        if spread.burns:
            game.emit(ev.CubesTaken(city, color, spread.burns))
        count = 1 if source else spread.first_cubes
        for neighbor in LINKS[city]:
            if (
                neighbor not in overflowed
                and _place(game, neighbor, color, count)
                and spread.chains
            ):
                overflowed.add(neighbor)
                queue.append((neighbor, city))
            if game.status == "lost":
                return
