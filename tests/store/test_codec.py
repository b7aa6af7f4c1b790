from dataclasses import fields

import pytest
from hypothesis import given

from fourcures_engine.core.events import EVENT_TYPES, HandShown
from fourcures_engine.wire import events as game_wire
from fourcures_engine.wire.options import options_from_json
from fourcures_service.store import codec
from fourcures_service.table import events as ev
from fourcures_service.table import wire as table_wire
from tests.support.playouts import playout, quickly, seeds

POSITION = {
    "seats": [{"role": "medic", "hand": ["lima"]}, {"role": "scientist"}],
    "player_deck": [],
}
OTHER_EVENTS = [
    HandShown(1, ("lima",)),
    ev.GameCreated(options_from_json({"seats": [{"name": "Åsa"}, {"bot": "random"}]}), 5),
    ev.GameCreated(options_from_json({"position": POSITION, "move_seconds": 1.5}), 5),
    ev.SeatTaken(0, None),
    ev.SeatHandedToBot(1, "random"),
    ev.SeatTakenBack(1),
    ev.SeatOpened(1),
    ev.PreferencesSet(0, "key", "auto"),
    ev.ChatSaid(None, 'two\nlines, "quoted"'),
    ev.ActionUndone(0),
    ev.ClockSet(1_800_000_000_000),
    ev.ClockRanOut(1),
    ev.GameAbandoned(None),
]


@quickly(30)
@given(seeds)
def test_a_game_s_events_come_back_as_they_were_stored(seed):
    for _, events in playout(seed):
        assert [codec.decode(codec.encode(event))[0] for event in events] == events


@pytest.mark.parametrize("event", OTHER_EVENTS, ids=lambda event: event.type)
def test_an_event_comes_back_with_its_commit_mark(event):
    for mark in (None, codec.CommitMark(12), codec.CommitMark(12, b"receipt")):
        assert codec.decode(codec.encode(event, mark)) == (event, mark)


def test_every_event_has_a_code_and_an_allow_list():
    kinds = {*EVENT_TYPES.values(), *ev.TABLE_EVENT_TYPES.values()}
    allowed = game_wire.PUBLIC_FIELDS | table_wire.PUBLIC_FIELDS
    assert kinds == set(codec._EVENTS) == set(allowed)
    for kind, names in allowed.items():
        assert set(names) <= {field.name for field in fields(kind)}


def test_an_event_of_a_later_version_is_named_as_such():
    with pytest.raises(codec.UnknownFormat, match="later version"):
        codec.decode(bytes([0x91, 127]))
