"""Each fault of a record has a code beside its English text, and is found with little work."""

import pickle

import pytest

from fourcures_engine.core.refusals import Malformed
from fourcures_engine.play.record import check
from fourcures_engine.wire import suggestions
from fourcures_engine.wire.records import record_from_json


def drive(to, seat=0):
    return {"seat": seat, "command": {"type": "drive", "to": to}}


def refusal(**changes):
    record = {"format": 1, "options": {"seed": "a"}, "moves": []} | changes
    with pytest.raises(Malformed) as caught:
        list(check(record_from_json(record)))
    return caught.value


@pytest.mark.parametrize(
    ("changes", "path", "code"),
    [
        ({"format": 3}, "format", "later_format"),
        ({"moves": None}, "moves", "missing"),
        ({"moves": [None]}, "moves[0]", "missing"),
        ({"moves": "all"}, "moves", "wrong_kind"),
        ({"movs": []}, "", "unknown_name"),
        ({"options": {}}, "options.seed", "missing"),
        ({"options": {"seed": "\n"}}, "options.seed", "unprintable"),
        ({"options": {"seed": "a", "seats": [{}]}}, "options.seats", "wrong_length"),
        ({"moves": [drive("paris", 1), drive("paris", True)]}, "moves[1].seat", "out_of_range"),
        ({"moves": [drive("pariss")]}, "moves[0].command.to", "unknown_name"),
        ({"moves": [{"seat": 0, "command": {}}]}, "moves[0].command.type", "missing"),
        ({"moves": [{"seat": 0, "command": 3}]}, "moves[0].command", "wrong_kind"),
        ({"moves": [drive("paris")]}, "moves[0]", "illegal"),
        ({"status": "won"}, "status", "other_ending"),
        ({"loss": "cubes"}, "loss", "other_ending"),
    ],
)
def test_a_fault_has_a_code_that_survives_a_change_of_process(changes, path, code):
    [(where, cause)] = pickle.loads(pickle.dumps(refusal(**changes))).problems
    assert (where, cause.code) == (path, code)


def test_spellings_are_guessed_only_for_the_problems_that_are_told(monkeypatch):
    guessed = []
    monkeypatch.setattr(suggestions, "nearest", lambda text, _: guessed.append(text) or "paris")
    problems = refusal(moves=[drive(f"pariss{n}") for n in range(12_000)]).problems
    assert len(guessed) == len(problems) == 10
    path, cause = problems[9]
    assert path == "moves[9].command.to"
    assert cause == "in move 10, 'pariss9' is not a city; did you mean paris?"
    assert cause.params == {"text": "'pariss9'", "guess": "paris"}
