"""A rule with an amendment applied."""

from collections.abc import Sequence
from typing import Any

from ..core import events as ev
from ..core.refusals import Refusal
from .draft import Draft
from .rule import Amendment, C, Rule
from .state import State


def amended(rule: Rule[Any], amendments: Sequence[Amendment[Any]]) -> Rule[Any]:
    changes = [amendment for amendment in amendments if isinstance(rule, amendment.amends)]
    for amendment in [*changes, *([_OnceATurn(rule)] if rule.once_a_turn else [])]:
        rule = _Amended(rule, amendment)
    return rule


class _Amended(Rule[C]):
    def __init__(self, rule: Rule[C], amendment: Amendment[C]) -> None:
        self._rule, self._amendment = rule, amendment
        for name in ("commands", "phases", "rank", "is_action", "may_be_free"):
            setattr(self, name, getattr(rule, name))
        for name in ("pay", "partners", "cards_shown", "cards_it_would_list", "announcement"):
            setattr(self, name, getattr(rule, name))

    def offers(self, state: State, seat: int) -> Sequence[C]:
        return self._amendment.offers(state, seat, self._rule.offers(state, seat))

    def free_offers(self, state: State, seat: int) -> Sequence[C]:
        offers = self._rule.free_offers(state, seat)
        return offers and self._amendment.offers(state, seat, offers)

    def listed_form(self, state: State, command: C) -> C:
        return self._amendment.listed_form(state, self._rule.listed_form(state, command))

    def why_not(self, state: State, seat: int, command: C) -> Refusal:
        refusal = self._amendment.why_not(state, seat, command)
        return refusal or self._rule.why_not(state, seat, command)

    def perform(self, game: Draft, seat: int, command: C) -> None:
        self._amendment.before(game, seat, command)
        self._rule.perform(game, seat, command)
        self._amendment.after(game, seat, command)


class _OnceATurn(Amendment[Any]):
    def __init__(self, rule: Rule[Any]) -> None:
        self._type = rule.commands[0].type

    def offers(self, state: State, seat: int, offers: Sequence[Any]) -> Sequence[Any]:
        return () if self._type in state.used else offers

    def why_not(self, state: State, seat: int, command: Any) -> Refusal | None:
        return Refusal("used_this_turn", type=self._type) if self._type in state.used else None

    def before(self, game: Draft, seat: int, command: Any) -> None:
        game.emit(ev.PowerUsed(seat, self._type))
