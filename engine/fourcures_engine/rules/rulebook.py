"""The rules of one variant, gathered once from its content."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from ..core.commands import Command
from ..core.options import Variant
from ..core.refusals import Refusal
from .amended import amended
from .content import Content
from .hooks import Hooks
from .installed import CHALLENGES, SETS, SOURCES
from .phase import Phase, Step
from .role import Role
from .rule import ALWAYS, IN_WINDOWS, WITH_EVENT_CARDS, Rule

Rules = dict[type[Command], Rule[Any]]


def rulebook(variant: Variant) -> "Rulebook":
    return rulebook_for(variant.expansions, variant.challenges)


@cache
def rulebook_for(expansions: tuple[str, ...], challenges: tuple[str, ...]) -> "Rulebook":
    return Rulebook(expansions, challenges)


class Answers:
    """What one role may send in one phase."""

    def __init__(self, asked: Rules, unasked: Rules, every_role: dict[str, Rules]) -> None:
        self.unasked = unasked
        """What it may send even if it is not waited for."""
        self.rules = unasked | asked
        listed = sorted(dict.fromkeys(asked.values()), key=lambda rule: rule.rank)
        self.offers = [rule.offers for rule in listed]
        self.free_offers = [r.free_offers if r.is_action else r.offers for r in listed]
        self.may_be_free = [rule for rule in listed if rule.may_be_free]
        self.of_other_roles = {kind: role for role, rules in every_role.items() for kind in rules}
        self.types = [kind.type for rule in listed for kind in rule.commands]


class Rulebook:
    def __init__(self, expansions: tuple[str, ...], challenges: tuple[str, ...]) -> None:
        self._choice = expansions, challenges
        self._sources = {None, *expansions, *challenges}
        sets = [s for name, s in SETS.items() if name in self._sources]
        chosen = [challenge for name, challenge in CHALLENGES.items() if name in challenges]
        self.event_cards = {card.id: card for s in sets for card in s.event_cards}
        self.event_card_ids = frozenset(self.event_cards)
        self.roles = {role.id: role for s in sets for role in s.roles}
        self.diseases = {disease.id: disease for s in sets for disease in s.diseases}
        self.diseases |= {disease.id: disease for c in chosen for disease in c.diseases}
        self.protections = {name: r.protects for name, r in self.roles.items() if r.protects}
        self.lowest_hand_limit = min(role.hand_limit for role in self.roles.values())

        always = [piece for s in sets for piece in s.always]
        self._content: list[Content] = [*always, *self.event_cards.values(), *chosen]
        self.hooks = Hooks(self._content)
        self.phases = {phase.id: phase for piece in self._content for phase in piece.new_phases}
        self.steps = {name: p for name, p in self.phases.items() if isinstance(p, Step)}
        self.open_phases = {name for name, p in self.phases.items() if p.allows_event_cards}
        usual = {name for name, step in self.steps.items() if step.takes_any_event_card}
        self.steps_of = {name: card.steps(usual) for name, card in self.event_cards.items()}
        """The steps in which each event card may be played."""

        by_role = {name: self._rules_of(role) for name, role in self.roles.items()}
        self.answers: dict[str | None, dict[str, Answers]] = {
            name: _answers(phase, by_role) for name, phase in self.phases.items()
        }
        self.like_event_cards = {
            name: [rule for rule in role.rules if WITH_EVENT_CARDS in rule.phases]
            for name, role in self.roles.items()
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return rulebook_for, self._choice

    def why_absent(self, name: str) -> Refusal | None:
        """Why this game lacks a role, a card, a color or a command, if it does."""
        sources = SOURCES.get(name)
        if sources and self._sources.isdisjoint(sources):
            code = "needs_challenge" if sources[0] in CHALLENGES else "needs_expansion"
            return Refusal(code, value=name, source=sources[0])
        return None

    def _rules_of(self, role: Role) -> list[Rule[Any]]:
        owners: list[Content | Role] = [role, *self._content]
        amendments = [amendment for owner in owners for amendment in owner.amendments]
        rules = [*(rule for piece in self._content for rule in piece.rules), *role.rules]
        return [amended(rule, amendments) for rule in rules]


def _answers(phase: Phase, by_role: dict[str, list[Rule[Any]]]) -> dict[str, Answers]:
    unasked = [ALWAYS, *([WITH_EVENT_CARDS] if phase.allows_event_cards else [])]
    asked = [phase.id, *([IN_WINDOWS] if isinstance(phase, Step) and phase.is_window else [])]
    every_role = {role: _named(rules, asked + unasked) for role, rules in by_role.items()}
    return {
        role: Answers(_named(rules, asked), _named(rules, unasked), every_role)
        for role, rules in by_role.items()
    }


def _named(rules: list[Rule[Any]], phases: Sequence[str]) -> Rules:
    """By command; a later rule replaces an earlier one."""
    fitting = [rule for rule in rules if not set(phases).isdisjoint(rule.phases)]
    return {kind: rule for rule in fitting for kind in rule.commands}
