"""Replies in the language that `?text=` names."""

from functools import cache

from fourcures_engine.core.pieces import MOST_SEATS
from fourcures_engine.messages import catalog
from fourcures_engine.messages.narration import parts
from fourcures_engine.messages.reasons import worded_reason
from fourcures_engine.messages.wording import Part, Pen, joined
from fourcures_table.wire import Json


def worded(events: list[Json], language: str | None) -> list[Json]:
    return events if language is None else [_with_text(event, language) for event in events]


def with_reason(advice: Json, field: str, language: str | None) -> Json:
    """With its `reason` worded anew, from the message in this field."""
    if language and (message := advice.get(field)):
        return advice | {"reason": worded_reason(message, language)}
    return advice


def _with_text(event: Json, language: str) -> Json:
    if not (pieces := parts(event, _pen(language))):
        return event
    text = event["text"] if event["type"] == "chat_said" else joined(pieces)
    return event | {"text": text, "parts": [*map(_to_json, pieces)]}


def _to_json(part: Part) -> Json:
    return {k: v for k, v in part._asdict().items() if v is not None and v is not False}


@cache
def _pen(language: str) -> Pen:
    """It calls seats by number, since names and roles can change after an event."""
    names = [catalog(language)["text_view"]["seat_name"].format(seat=n) for n in range(MOST_SEATS)]
    return Pen(language, names.__getitem__)
