"""What was done and said since a seat's last decision, for its view as text."""

from collections.abc import Iterator

from fourcures_engine.core.commands import Reveal, Say, ShowHand
from fourcures_engine.core.events import MoveMade
from fourcures_table import events as ev
from fourcures_table.wire import Json

from ..store.entries import Entry
from ..store.tables import Tables
from .sentences import worded
from .views import events_to_json

_MOST_EVENTS, _MOST_CHAT = 500, 10_000
_AT_A_TIME = 50


def news_for(tables: Tables, view: Json, language: str) -> list[str]:
    """Sentences, from that decision itself on. "…" stands for more than anybody would read."""
    if (you := view["you"]) is None:
        return []
    entries: list[Entry] = []
    is_minded, is_found, chat, cut = bool(view["seats"][you]["bot"]), False, 0, []
    for entry in _backwards(tables, view["id"], view["version"]):
        if is_found and entry.mark:
            break
        if len(entries) == _MOST_EVENTS or chat > _MOST_CHAT:
            cut = ["…"]
            break
        entries.append(entry)
        match event := entry.event:
            case ev.ChatSaid():
                chat += len(event.text)
            case ev.SeatHandedToBot() | ev.SeatTakenBack() if event.seat == you:
                is_minded = isinstance(event, ev.SeatTakenBack)
            case ev.ClockRanOut() if event.seat == you:
                is_found = False
            case MoveMade() if event.seat == you and not is_minded:
                is_found |= _is_decision(event)
    table = tables.cached(view["id"]) or tables.load(view["id"])
    told = worded(events_to_json(entries[::-1], you), language, table)
    return cut + ["".join(part["text"] for part in e["parts"]) for e in told if "parts" in e]


def _is_decision(move: MoveMade) -> bool:
    return not (
        isinstance(move, ev.MoveByPreference) or isinstance(move.command, Say | ShowHand | Reveal)
    )


def _backwards(tables: Tables, game_id: str, version: int) -> Iterator[Entry]:
    for last in range(version, 0, -_AT_A_TIME):
        first = max(1, last - _AT_A_TIME + 1)
        entries: list[Entry] = []
        while first + len(entries) <= last:
            if not (page := tables.page(game_id, first + len(entries), last)):
                return
            entries += page
        yield from reversed(entries)
