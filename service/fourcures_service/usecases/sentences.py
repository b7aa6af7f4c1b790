"""Events with their sentences, for `?text=LANG`."""

from functools import cache

from fourcures_engine.core.pieces import MOST_SEATS
from fourcures_engine.messages import catalog
from fourcures_engine.messages.narration import chat_text, sentence
from fourcures_table.wire import Json


def worded(events: list[Json], language: str | None) -> list[Json]:
    return events if language is None else [_with_text(event, language) for event in events]


def _with_text(event: Json, language: str) -> Json:
    # Chat has a `text` already, and a person's words stay as they are.
    word = chat_text if event["type"] == "chat_said" else sentence
    text = word(event, _seats(language), language)
    return event if text is None else event | {"text": text}


@cache
def _seats(language: str) -> list[str]:
    """By number, since names and roles can change after an event."""
    return [catalog(language)["text_view"]["seat_name"].format(seat=n) for n in range(MOST_SEATS)]
