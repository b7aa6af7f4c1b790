"""The sets of content that games can use, and the vocabularies that come from them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..core import pieces
from ..core.board import COLOR
from ..core.commands import COMMAND_TYPES
from ..core.events import EVENT_TYPES
from .content import Challenge, Content, ContentSet
from .phase import Step
from .role import Role
from .rule import Rule

SETS: dict[str | None, ContentSet] = {}
"""In the order in which their hooks run: the base game first."""
ROLES: dict[str, Role] = {}
CHALLENGES: dict[str, Challenge] = {}
SOURCES: dict[str, list[str | None]] = {}
"""For each role, card, color and command, the expansions or challenges that bring it."""


def install(*sets: ContentSet) -> None:
    SETS.update({content_set.id: content_set for content_set in sets})
    _index()


@contextmanager
def installed(content_set: ContentSet) -> Iterator[None]:
    """Installs a set for a while, to try it out."""
    install(content_set)
    try:
        yield
    finally:
        del SETS[content_set.id]
        _index()


def _index() -> None:
    sets = SETS.values()
    challenges = [challenge for s in sets for challenge in s.challenges]
    content = [*(piece for s in sets for piece in (*s.always, *s.event_cards)), *challenges]
    phases = [phase for piece in content for phase in piece.new_phases]
    steps = [phase for phase in phases if isinstance(phase, Step)]
    _refill(ROLES, {role.id: role for s in sets for role in s.roles})
    _refill(CHALLENGES, {challenge.id: challenge for challenge in challenges})
    _refill(EVENT_TYPES, {kind.type: kind for piece in content for kind in piece.events})
    rules = _rules([*content, *ROLES.values()])
    _refill(COMMAND_TYPES, {kind.type: kind for rule in rules for kind in rule.commands})

    pieces.EXPANSION.fill(name for name in SETS if name)
    pieces.CHALLENGE.fill(CHALLENGES)
    pieces.ROLE.fill(ROLES)
    pieces.EVENT_CARD.fill(card.id for s in sets for card in s.event_cards)
    pieces.COMMAND_TYPE.fill(COMMAND_TYPES)
    pieces.STEP.fill(step.id for step in steps)
    pieces.WINDOWS.fill(step.id for step in steps if step.is_window)
    pieces.PHASE.fill(phase.id for phase in phases if phase not in steps)
    with_diseases: list[ContentSet | Challenge] = [*sets, *challenges]
    COLOR.fill(disease.id for part in with_diseases for disease in part.diseases)

    SOURCES.clear()
    for s in sets:
        _note_source(s.id, _rules([*s.always, *s.event_cards, *s.roles]), *s.roles, *s.diseases)
    for challenge in challenges:
        _note_source(challenge.id, _rules([challenge]), *challenge.diseases)


def _rules(owners: list[Content | Role]) -> list[Rule[Any]]:
    return [rule for owner in owners for rule in owner.rules]


def _note_source(source: str | None, rules: list[Rule[Any]], *things: Any) -> None:
    types = [kind.type for rule in rules for kind in rule.commands]
    for name in dict.fromkeys([*types, *(thing.id for thing in things)]):
        SOURCES.setdefault(name, []).append(source)


def _refill(index: dict[str, Any], entries: dict[str, Any]) -> None:
    index.clear()
    index.update(entries)
