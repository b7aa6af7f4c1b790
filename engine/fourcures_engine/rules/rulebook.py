"""The rules of one variant, gathered once from its content."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from ..core.commands import Command
from ..core.declarations import Vocabulary
from ..core.options import Variant
from ..core.pieces import CARD, RoleId
from ..core.refusals import Refusal
from .amended import amended
from .content import Content
from .hook_table import HookTable
from .installed import CHALLENGES, MODES, SETS, SOURCES
from .phase import Phase, Step
from .role import Role
from .rule import ALWAYS, IN_WINDOWS, WITH_EVENT_CARDS, Rule

Rules = dict[type[Command], Rule[Any]]


def rulebook(variant: Variant) -> "Rulebook":
    return rulebook_for(variant.expansions, variant.challenges, variant.mode)


@cache
def rulebook_for(expansions: tuple[str, ...], challenges: tuple[str, ...], mode: str) -> "Rulebook":
    return Rulebook(expansions, challenges, mode)


class Answers:
    """What one role may send in one phase."""

    def __init__(self, asked: Rules, unasked: Rules, every_role: dict[str, Rules]) -> None:
        self.unasked = unasked
        """What it may send even if it is not waited for."""
        self.rules = unasked | asked
        listed = sorted(dict.fromkeys(asked.values()), key=lambda rule: rule.rank)
        self.offers = [rule.offers for rule in listed]
        self.free_offers = [r.free_offers if r.is_action else r.offers for r in listed]
        self.actions = [rule for rule in listed if rule.is_action]
        self.may_be_free = [rule for rule in listed if rule.may_be_free]
        self.of_other_roles = {kind: role for role, rules in every_role.items() for kind in rules}
        self.types = [kind.type for rule in listed for kind in rule.commands]


class Rulebook:
    def __init__(self, expansions: tuple[str, ...], challenges: tuple[str, ...], mode: str) -> None:
        self._choice = expansions, challenges, mode
        self.sources = {None, *expansions, *challenges, mode}
        self.sets = sets = [s for name, s in SETS.items() if name in self.sources]
        self.challenges = [c for name, c in (MODES | CHALLENGES).items() if name in self.sources]
        self._barred = {name: c.id for c in self.challenges for name in c.excludes}

        cards = [card for s in sets for card in s.event_cards]
        self.event_cards = {card.id: card for card in cards if card.id not in self._barred}
        self.event_card_ids = frozenset(self.event_cards)
        self.roles = {r.id: r for s in sets for r in s.roles if r.id not in self._barred}
        self.role_pool = frozenset(self.roles)
        """The roles that can be dealt or swapped for, which those of challenges cannot."""
        self.roles |= {role.id: role for c in self.challenges for role in c.roles}
        """Each takes one seat, and is a side of its own."""
        self.protections = {name: r.protects for name, r in self.roles.items() if r.protects}
        self.lowest_hand_limit = min(role.hand_limit for role in self.roles.values())
        self.diseases = {disease.id: disease for s in sets for disease in s.diseases}
        self.diseases |= {disease.id: disease for c in self.challenges for disease in c.diseases}

        always = [piece for s in sets for piece in s.always if piece.only_with in self.sources]
        self.content: list[Content] = [*always, *self.event_cards.values(), *self.challenges]
        self.mutation_events = self.words(CARD)
        """Player cards that join no hand, epidemics aside."""
        self.hooks = HookTable(self.content)
        self.phases = {phase.id: phase for piece in self.content for phase in piece.new_phases}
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

    def words(self, vocabulary: Vocabulary) -> tuple[str, ...]:
        """What this game's content adds to a vocabulary."""
        return tuple(word for piece in self.content for word in piece.words.get(vocabulary, ()))

    def free_roles(self, taken: tuple[RoleId, ...]) -> tuple[RoleId, ...]:
        return tuple(sorted(self.role_pool.difference(taken)))

    def why_absent(self, name: str, sources: Sequence[str | None] = ()) -> Refusal | None:
        """Why this game lacks a role, a card, a color or a command, if it does."""
        if name in self._barred:
            return Refusal("barred", value=name, source=self._barred[name])
        sources = sources or SOURCES.get(name, ())
        if not sources or not self.sources.isdisjoint(sources):
            return None
        code = "needs_expansion" if sources[0] in SETS else "needs_challenge"
        return Refusal("needs_mode" if sources[0] in MODES else code, value=name, source=sources[0])

    def _rules_of(self, role: Role) -> list[Rule[Any]]:
        owners: list[Content | Role] = [role, *self.content]
        amendments = [amendment for owner in owners for amendment in owner.amendments]
        rules = [*(rule for piece in self.content for rule in piece.rules), *role.rules]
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
