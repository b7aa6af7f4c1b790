"""The game as text: it must be exact enough to play from."""

import re
from itertools import product
from random import Random

import pytest

from fourcures import BOARD, Game
from fourcures_engine.core.commands import COMMAND_TYPES
from fourcures_engine.core.pieces import INFECTION_RATES
from fourcures_engine.core.text.choices import choice_lines
from fourcures_engine.core.text.view import command_text
from fourcures_engine.messages import LANGUAGES, catalog
from fourcures_engine.messages.narration import sentence
from fourcures_engine.play.rules_text import rules_text
from fourcures_engine.play.viewing import view
from fourcures_engine.wire.events import event_to_json
from fourcures_engine.wire.typed import completions, parse
from tests.support.variants import VARIANTS, playout

WORDS = {"any_city": "!", "any_city_but": "!{cities}", "some_of": "..."}
STEPS = [step for variant in VARIANTS[::3] for step in playout(variant, "text")[1]]
VIEWS = [view(state, state.waiting_for[0]) for state, _ in STEPS if state.waiting_for]


def spelled_out(line):
    kind, *fields = line.split()
    options = []
    for name, values in (field.split("=") for field in fields):
        others = set(BOARD.cities) - set(values[1:].split(","))
        options.append(
            [f"{name}={v}" for v in (others if values[:1] == "!" else values.split("|"))]
        )
    return [" ".join([kind, *choice]) for choice in product(*options)]


def test_the_grouped_lines_stand_for_exactly_the_legal_commands():
    for seen in VIEWS:
        lines = choice_lines(seen.legal, WORDS)
        shrunk = {line.split()[0] for line in lines if "..." in line}
        listed = [
            text for line in lines if line.split()[0] not in shrunk for text in spelled_out(line)
        ]
        assert sorted(listed) == sorted(command_text(c) for c in seen.legal if c.type not in shrunk)


def test_every_legal_command_can_be_typed_as_it_is_printed_and_completed():
    rng = Random(0)
    for seen in VIEWS[::2]:
        for command in {c.type: c for c in rng.sample(seen.legal, len(seen.legal))}.values():
            assert parse(command_text(command), seen.legal) == command
            assert command.type in completions("", seen.legal)


@pytest.mark.parametrize("language", LANGUAGES)
def test_views_events_and_rules_have_words_in_every_language(language):
    assert all(catalog(language)["text_view"]["commands"] in v.text(language) for v in VIEWS[::9])
    for _, events in STEPS:
        for event in events:
            assert "{" not in (sentence(event_to_json(event, None), "ABCDE", language) or "")
    assert "archivist" not in rules_text(language)
    assert "archivist" in rules_text(language, True)


def test_a_hidden_hand_stays_out_of_the_text():
    seats = [{"role": "medic", "hand": ["lima"]}, {"role": "scientist", "hand": ["osaka"]}]
    text = Game(position={"seats": seats}, hands="private").view(0).text()
    assert "Seat 0 (you): medic in atlanta. Cards: yellow: lima" in text
    assert "Seat 1: scientist in atlanta. Cards: 1, hidden. Known: -" in text
    assert "osaka" not in text


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_explain_every_command_that_can_be_legal(language):
    """Only in English could an id be there by chance, as a word."""
    base, every = (set(re.findall("[a-z_]+", rules_text(language, e))) for e in (False, True))
    assert set(COMMAND_TYPES) - every <= {"secret"}
    assert {t for t, kind in COMMAND_TYPES.items() if ".core." in kind.__module__} <= base
    assert ", ".join(map(str, INFECTION_RATES[1:])) in rules_text(language)


def test_the_text_names_the_challenges_from_the_start_and_an_awaited_card():
    game = Game(expansions=["on_the_brink"], challenges=["virulent_strain"])
    assert game.view(0).text().startswith("Played with: virulent_strain\nTurn 1")
    assert Game().view(0).text().startswith("Turn 1")
    assert "Turn up infection card 1 of the first 9." in Game(draws="manual").view(0).text()
