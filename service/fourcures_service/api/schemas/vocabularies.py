"""The contract's named enums: the engine's, and these. A field gets a name by having its values."""

from collections.abc import Collection
from typing import Any, get_args

from fourcures_engine.core import board, pieces
from fourcures_engine.core.commands import SignalKind
from fourcures_engine.core.declarations import VOCABULARIES, Vocabulary

CITY, COLOR = board.CITY, board.COLOR
ROLE, CARD, EVENT_CARD = pieces.ROLE, pieces.CARD, pieces.EVENT_CARD
STATUS = Vocabulary("Status", "a status", "Where a game stands.", get_args(pieces.Status))
LOSS = Vocabulary("Loss", "a loss", "How a game was lost.", get_args(pieces.Loss), grows=True)
HANDS = Vocabulary(
    "Hands", "a way to hold hands", "Whether teammates see each other's cards.", ("open", "private")
)
CONSENT = Vocabulary(
    "Consent", "a way to consent", "Whether agreement is asked for or taken.", ("ask", "auto")
)
WINDOWS = Vocabulary(
    "Windows",
    "a choice of windows",
    "At which windows a seat is waited for.",
    ("always", "key", "never"),
    grows=True,
)
Vocabulary(
    "SignalKind", "a kind", "What a signal says.", get_args(get_args(SignalKind)[0]), grows=True
)
Vocabulary("DiseaseState", "a state", "How far a disease is beaten.", get_args(pieces.DiseaseState))
Vocabulary("RecordStatus", "a status", "Where a record's moves leave its game.", tuple(STATUS)[1:])


def vocabulary_of(values: Collection[str]) -> Vocabulary | None:
    alike = (known for known in VOCABULARIES.values() if values and set(known) == set(values))
    return next(alike, None)


def json_schema(vocabulary: Vocabulary) -> dict[str, Any]:
    promise = "Later versions may add values." if vocabulary.grows else "This list is final."
    schema = {
        "type": "string",
        "description": f"{vocabulary.description} {promise}",
        "enum": list(vocabulary),
        "x-grows": vocabulary.grows,
    }
    if pieces.REST_OF_DECK in vocabulary:  # Generators can make no identifier of it.
        names = ["rest_of_deck" if word == pieces.REST_OF_DECK else word for word in vocabulary]
        schema["x-enum-varnames"] = [name.upper() for name in names]
    return schema
