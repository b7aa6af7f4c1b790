"""No sentence, in any language, shows an id."""

import re

import pytest

from fourcures_bots.talk.explaining import reason_for
from fourcures_engine.core.commands import COMMAND_TYPES
from fourcures_engine.messages import LANGUAGES
from fourcures_engine.messages.narration import sentence
from fourcures_engine.messages.wording import Pen, joined
from tests.support.variants import shapes

NEVER_A_HINT = {"say", "show_hand", "withdraw", "secret"}


def ids_in(text, language):
    """Every id is in lower-case ASCII, so in Japanese and Russian each would stand out."""
    return re.findall(r"[a-z]{3,}" if language in ("ja", "ru") else r"\w+_\w+|[{}]", text)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_hint_has_words_for_every_command(language):
    commands, _ = shapes()
    assert len({command.type for command, _ in commands}) >= len(COMMAND_TYPES) - 6
    for command, seen in commands:
        assert not ids_in(reason_for([command], seen).text(language), language), command
    for kind in set(COMMAND_TYPES) - NEVER_A_HINT:
        name = joined(Pen(language).fill("{action}", {"action": kind}))
        assert not ids_in(name, language), kind


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_event_s_sentence_shows_one(language):
    for event in shapes()[1]:
        assert not ids_in(sentence(event, ["A"] * 5, language) or "", language), event
