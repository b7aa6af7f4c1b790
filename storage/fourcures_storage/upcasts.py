"""What earlier releases stored, in today's shape, so that no domain class keeps a field for it."""

from collections.abc import Callable, Mapping
from typing import Any

Row = list[Any]

# Games: an event or a dataclass is stored as the row of its fields.

RETIRED_FIELDS = {
    "Options": (8,),
    "Position": (18, 19),
    "GameStarted": (19,),
    "ForecastShown": (2,),
    "ForecastArranged": (1,),
    "InfectionCardsShown": (2,),
    "Intensified": (1,),
    "ChatSaid": (2, 3),
}
"""By class, the places in its row that fields once had. They stay empty for good."""
RENAMED_COMMANDS = {"arrange_cards": "arrange"}
_EPIDEMICS_LEFT = 24


def game_event(name: str, row: Row) -> tuple[str, Row]:
    """Bots' reasons and the notes of hints were chat of a kind."""
    match name, row:
        case "chat_said", [seat, english, "reason", message]:
            return "reason_given", [seat, english, message]
        case "chat_said", [seat, _, "hint", _]:
            return "hint_taken", [seat]
    return name, row


def _position(row: Row) -> None:
    """Piles with Mutation cards had fields of their own, and `...` held no epidemic."""
    for plain, twin in ((11, 18), (13, 19)):
        if twin < len(row) and row[twin] is not None:
            row[plain] = row[twin]
    if len(row) <= _EPIDEMICS_LEFT and "..." in (row[8] or ()):
        row += [*[None] * (_EPIDEMICS_LEFT - len(row)), 0]


ROWS: dict[str, Callable[[Row], None]] = {"Position": _position}
"""By class, what mends a row before its retired fields are dropped."""


# Tournaments.


def tournament_entry(values: dict[str, bytes]) -> dict[str, bytes]:
    """0.1.0 did not note when an entry was written."""
    return {"at": b"0"} | values


def tournament_options(options: Mapping[str, Any]) -> Mapping[str, Any]:
    """`talk` was absent unless it was named, and then hands named as private were silent."""
    is_silent = "private" in (options.get("hands") or ())
    if positions := options.get("position"):
        options = {**options, "position": [*map(_tournament_position, positions)]}
    return {"talk": ["open_hands"] if is_silent else None, **options}


def _tournament_position(position: Mapping[str, Any]) -> Mapping[str, Any]:
    """`...` held no epidemic. Now a plan always has the field, be it null."""
    has_rest = "..." in (position.get("player_deck") or ())
    return {"epidemics_left": 0, **position} if has_rest else position


def tournament_rules(version: str) -> str:
    """The latest version in which a seed and the same moves give the same game."""
    return "0.3.0" if version in ("0.1.0", "0.2.0") else version


def hid_hands(version: str) -> bool:
    """Whether its bots kept their hands hidden, unless they said otherwise."""
    return version in ("0.1.0", "0.2.0")


def bot_identity(identity: str) -> str:
    """The file of `random` was edited after 0.1.0, and none of its moves changed."""
    return identity.replace(
        "4188511385cd7ae2647c418623dd764afbed76e39b30cba84b26bd7b476542d8",
        "e51f46f77de685a293399c9abda826657467790e01c50c59cfe7951a7d9d09e7",
    )
