"""Replies in the language that `?text=` names."""

from functools import lru_cache

from fourcures_engine.messages import catalog
from fourcures_engine.messages.narration import parts
from fourcures_engine.messages.reasons import worded_reason
from fourcures_engine.messages.wording import Part, Pen, display_name, joined
from fourcures_table.state import Table
from fourcures_table.wire import Json


def worded(events: list[Json], language: str | None, table: Table) -> list[Json]:
    """Each calls the seats what they were called then, which any later table knows."""
    if language is None:
        return events
    cast, told = table.cast, []
    for event in reversed(events):
        while cast.earlier and cast.earlier.until >= event["version"]:
            cast = cast.earlier
        told.append(_with_text(event, _pen(language, cast.seats)))
    return told[::-1]


def with_reason(advice: Json, field: str, language: str | None) -> Json:
    """With its `reason` worded anew, from the message in this field."""
    if language and (message := advice.get(field)):
        return advice | {"reason": worded_reason(message, language)}
    return advice


def _with_text(event: Json, pen: Pen) -> Json:
    if not (pieces := parts(event, pen)):
        return event
    text = event["text"] if event["type"] == "chat_said" else joined(pieces)
    return event | {"text": text, "parts": [*map(_to_json, pieces)]}


def _to_json(part: Part) -> Json:
    return {k: v for k, v in part._asdict().items() if v is not None and v is not False}


@lru_cache(maxsize=1024)
def _pen(language: str, seats: tuple[tuple[str | None, str | None], ...]) -> Pen:
    """A seat goes by its name, else by its role; of two with one name, each by both."""
    names = [name for name, _ in seats]

    def called(seat: int) -> str:
        name, role = seats[seat]
        if not role:
            return name or catalog(language)["table"]["guest"]
        unnamed = display_name(role, language)
        return f"{name} ({unnamed})" if name and names.count(name) > 1 else name or unnamed

    return Pen(language, called)
