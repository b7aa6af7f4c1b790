"""The contract's named enums. A field gets a name by having the same values."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, get_args

from fourcures_engine.core import pieces
from fourcures_engine.core.board import CITIES, COLORS
from fourcures_engine.core.commands import COMMAND_TYPES
from fourcures_engine.core.options import REST_OF_DECK


@dataclass(frozen=True)
class Vocabulary:
    name: str
    description: str
    values: tuple[str, ...]
    grows: bool = False

    def json_schema(self) -> dict[str, Any]:
        promise = "Later versions may add values." if self.grows else "This list is final."
        return {
            "type": "string",
            "description": f"{self.description} {promise}",
            "enum": list(self.values),
            "x-grows": self.grows,
        }


_CARDS = CITIES + pieces.EVENT_CARDS

CITY = Vocabulary("City", "A city of the map, or its infection card.", CITIES)
COLOR = Vocabulary("Color", "A disease.", COLORS, grows=True)
ROLE = Vocabulary("Role", "A seat's role.", pieces.ROLES, grows=True)
CARD = Vocabulary("Card", "A city card or an event card.", _CARDS, grows=True)
EVENT_CARD = Vocabulary("EventCard", "An event card.", pieces.EVENT_CARDS, grows=True)
STATUS = Vocabulary("Status", "Where a game stands.", get_args(pieces.Status))
LOSS = Vocabulary("Loss", "How a game was lost.", get_args(pieces.Loss), grows=True)
PHASE = Vocabulary("Phase", "The decision that is awaited.", get_args(pieces.Phase), grows=True)
STEP = Vocabulary("Step", "A part of a turn.", get_args(pieces.Step), grows=True)
DISEASE = Vocabulary("DiseaseState", "How far a disease is beaten.", get_args(pieces.Disease))
HANDS = Vocabulary("Hands", "Whether teammates see each other's cards.", ("open", "private"))
CONSENT = Vocabulary("Consent", "Whether agreement is asked for or taken.", ("ask", "auto"))
WINDOWS = Vocabulary(
    "Windows", "At which windows a seat is waited for.", ("always", "key", "never"), grows=True
)
COMMAND_TYPE = Vocabulary("CommandType", "A command's `type`.", tuple(COMMAND_TYPES), grows=True)
PROTECTION = Vocabulary(
    "Protection", "What kept a cube off a city.", (*pieces.ROLES, "eradication"), grows=True
)
_PLAYER_DECK_ENTRY = Vocabulary(
    "PlayerDeckEntry",
    "A card of a position's player deck, or `...` for all that are named nowhere else.",
    (*_CARDS, pieces.EPIDEMIC, REST_OF_DECK),
    grows=True,
)
_INFECTION_DECK_ENTRY = Vocabulary(
    "InfectionDeckEntry",
    "A card of a position's infection deck, or `...` for all that are named nowhere else.",
    (*CITIES, REST_OF_DECK),
)
_RECORD_STATUS = Vocabulary(
    "RecordStatus", "Where a record's moves leave its game.", STATUS.values[1:]
)

_BY_VALUES = {
    frozenset(vocabulary.values): vocabulary
    for vocabulary in list(globals().values())
    if isinstance(vocabulary, Vocabulary)
}


def vocabulary_of(values: Collection[str]) -> Vocabulary | None:
    return _BY_VALUES.get(frozenset(values))
