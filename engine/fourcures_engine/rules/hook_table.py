"""The hooks of one variant's content: a tuple for each, empty where nothing overrides it."""

from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec, TypeVar

from .hooks import Hooks

P = ParamSpec("P")
R = TypeVar("R")


class HookTable:
    __slots__ = tuple(name for name in dir(Hooks) if not name.startswith("_"))

    def __init__(self, content: Sequence[Hooks]) -> None:
        def overriding(hook: Callable[Concatenate[Hooks, P], R]) -> tuple[Callable[P, R], ...]:
            methods = [getattr(piece, hook.__name__) for piece in content]
            return tuple(method for method in methods if method.__func__ is not hook)

        self.faults = overriding(Hooks.faults)
        self.choose_roles = overriding(Hooks.choose_roles)
        self.set_aside = overriding(Hooks.set_aside)
        self.has_spare_hand = overriding(Hooks.has_spare_hand)
        self.reshuffle = overriding(Hooks.reshuffle)
        self.finish_deal = overriding(Hooks.finish_deal)
        self.complete_position = overriding(Hooks.complete_position)
        self.cards_named = overriding(Hooks.cards_named)
        self.cubes_named = overriding(Hooks.cubes_named)
        self.on_start = overriding(Hooks.on_start)
        self.show = overriding(Hooks.show)
        self.sample = overriding(Hooks.sample)
        self.cards_in_sight = overriding(Hooks.cards_in_sight)
        self.could_show_secret = overriding(Hooks.could_show_secret)
        self.on_turn_start = overriding(Hooks.on_turn_start)
        self.after_move = overriding(Hooks.after_move)
        self.after_infections = overriding(Hooks.after_infections)
        self.resolve_drawn_card = overriding(Hooks.resolve_drawn_card)
        self.must_discard = overriding(Hooks.must_discard)
        self.window_waits_for = overriding(Hooks.window_waits_for)
        self.pawns_under_orders = overriding(Hooks.pawns_under_orders)
        self.why_held = overriding(Hooks.why_held)
        self.wins_when_deck_fails = overriding(Hooks.wins_when_deck_fails)
        self.winning_rivals = overriding(Hooks.winning_rivals)
        self.cubes_treated = overriding(Hooks.cubes_treated)
        self.on_treatment = overriding(Hooks.on_treatment)
        self.cure_price = overriding(Hooks.cure_price)
        self.infected_cards_needed = overriding(Hooks.infected_cards_needed)
        self.why_no_cure = overriding(Hooks.why_no_cure)
        self.on_cure_paid = overriding(Hooks.on_cure_paid)
        self.after_cure = overriding(Hooks.after_cure)
        self.rate_in_force = overriding(Hooks.rate_in_force)
        self.cards_due = overriding(Hooks.cards_due)
        self.cubes_for_card = overriding(Hooks.cubes_for_card)
        self.on_infection_card = overriding(Hooks.on_infection_card)
        self.on_cubes_placed = overriding(Hooks.on_cubes_placed)
        self.spread = overriding(Hooks.spread)
        self.before_epidemic = overriding(Hooks.before_epidemic)
        self.after_epidemic_infection = overriding(Hooks.after_epidemic_infection)
        self.before_intensify = overriding(Hooks.before_intensify)
