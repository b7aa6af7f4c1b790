"""The sets of content that games can use, and the vocabularies that come from them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ..core import pieces
from ..core.board import COLOR
from ..core.commands import COMMAND_TYPES
from ..core.declarations import Vocabulary
from ..core.events import EVENT_TYPES
from .content import Challenge, Content, ContentSet, Disease
from .phase import Step
from .role import Role

SETS: dict[str | None, ContentSet] = {}
"""In the order in which their hooks run: the base game first."""
ROLES: dict[str, Role] = {}
CHALLENGES: dict[str, Challenge] = {}
MODES: dict[str, Challenge] = {}
SOURCES: dict[str, list[str | None]] = {}
"""For each role, card, color and command: the expansions, challenges or modes that bring it."""

_WORDS: defaultdict[Vocabulary, list[str]] = defaultdict(list)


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


def set_of(challenge: Challenge) -> ContentSet:
    return next(s for s in SETS.values() if challenge in (*s.challenges, *s.modes))


def _index() -> None:
    indexes: list[Any] = [ROLES, CHALLENGES, MODES, SOURCES, COMMAND_TYPES, EVENT_TYPES]
    for index in (*indexes, *_WORDS.values()):
        index.clear()
    for s in SETS.values():
        _add(s.id, [*s.always, *s.event_cards], s.roles, s.diseases)
        _WORDS[pieces.EVENT_CARD] += [card.id for card in s.event_cards]
        CHALLENGES.update({challenge.id: challenge for challenge in s.challenges})
        MODES.update({mode.id: mode for mode in s.modes})
        for challenge in (*s.challenges, *s.modes):
            _add(challenge.id, [challenge], challenge.roles, challenge.diseases)
    for vocabulary, words in _WORDS.items():
        vocabulary.fill(words)
    pieces.EXPANSION.fill(name for name in SETS if name)
    pieces.CHALLENGE.fill(CHALLENGES)
    pieces.MODE.fill(MODES)
    pieces.ROLE.fill(ROLES)
    pieces.COMMAND_TYPE.fill(COMMAND_TYPES)


def _add(
    source: str | None, content: list[Content], roles: Sequence[Role], diseases: Sequence[Disease]
) -> None:
    owners: list[Content | Role] = [*content, *roles]
    commands: dict[str, Any] = {
        kind.type: kind for owner in owners for rule in owner.rules for kind in rule.commands
    }
    COMMAND_TYPES.update(commands)
    ROLES.update({role.id: role for role in roles})
    _WORDS[COLOR] += [disease.id for disease in diseases]
    _note_source(source, [*commands, *(role.id for role in roles), *(d.id for d in diseases)])
    for piece in content:
        EVENT_TYPES.update({kind.type: kind for kind in piece.events})
        for vocabulary, words in piece.words.items():
            _WORDS[vocabulary] += words
            _note_source(source, words)
        for phase in piece.new_phases:
            _WORDS[pieces.STEP if isinstance(phase, Step) else pieces.PHASE].append(phase.id)
            if isinstance(phase, Step) and phase.is_window:
                _WORDS[pieces.WINDOWS].append(phase.id)


def _note_source(source: str | None, names: Iterable[str]) -> None:
    for name in names:
        SOURCES.setdefault(name, []).append(source)
