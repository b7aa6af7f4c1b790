from dataclasses import dataclass, fields
from pathlib import Path

import msgpack
import pytest
from hypothesis import given

from fourcures_engine.core.commands import COMMAND_TYPES, Command
from fourcures_engine.core.events import EVENT_TYPES, Event, HandShown
from fourcures_engine.wire.options import options_from_json
from fourcures_service.store import codec
from fourcures_service.store.codes import EVENT_NAMES
from fourcures_service.store.forms import Unstorable, record_form
from fourcures_storage import backup
from fourcures_storage.errors import UnknownFormat
from fourcures_table import events as ev
from tests.support.playouts import playout, quickly, seeds

ALL_TYPES = [*EVENT_TYPES.values(), *ev.TABLE_EVENT_TYPES.values(), *COMMAND_TYPES.values()]
FIRST_BACKUP = "formats/0.1.0/store.backup"
POSITION = {
    "seats": [{"role": "medic", "hand": ["lima"]}, {"role": "scientist"}],
    "player_deck": [],
}
OTHER_EVENTS = [
    HandShown(1, ("lima",)),
    ev.GameCreated(options_from_json({"seats": [{"name": "Åsa"}, {"bot": "random"}]}), 5),
    ev.GameCreated(options_from_json({"position": POSITION, "move_seconds": 1.5}), 5),
    ev.SeatTaken(0, None),
    ev.SeatTaken(0, "Ada", 7, shows_hand=True, held=True),
    ev.RematchMade(None, "k3vqz7h2mxa5tw6rbn4ycd2e"),
    ev.SeatHandedToBot(1, "random"),
    ev.SeatTakenBack(1),
    ev.SeatOpened(1),
    ev.PreferencesSet(0, "key", "auto"),
    ev.ReasonGiven(1, "Why not?"),
    ev.HintTaken(0),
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


def test_every_event_has_an_allow_list():
    kinds = {*EVENT_TYPES.values(), *ev.TABLE_EVENT_TYPES.values()}
    allowed = {
        k: k.public for k in kinds if not issubclass(k, ev.TableEvent) or "public" in vars(k)
    }
    assert kinds == set(allowed)
    for kind, names in allowed.items():
        assert set(names) <= {field.name for field in fields(kind)}


@pytest.mark.parametrize("kind", ALL_TYPES, ids=lambda kind: kind.type)
def test_every_event_and_command_can_be_stored(kind):
    assert record_form(kind)


def test_every_number_still_stands_for_an_event():
    assert set(EVENT_NAMES) <= {*EVENT_TYPES, *ev.TABLE_EVENT_TYPES}


def test_what_the_first_release_stored_is_still_written_byte_for_byte(service):
    backup.restore(service.log, Path(__file__).parents[1] / FIRST_BACKUP, id)
    games = sorted(service.log.ids("game"))
    stored = [row[b"1"] for g in games for _, row in service.redis.xrange(service.keys.game(g))]
    entries = [entry for game in games for entry in service.tables.entries(game)]
    assert len(entries) > 100
    assert [codec.encode(entry.event, entry.mark) for entry in entries] == stored


@dataclass(frozen=True)
class Whistle(Command):
    type = "whistle"
    tune: str | None
    times: int = 1


@dataclass(frozen=True)
class Whistled(Event):
    type = "whistled"
    command: Command


def test_content_registered_later_is_stored_under_its_name(monkeypatch):
    event = Whistled(Whistle(None))
    for types, kind in ((EVENT_TYPES, Whistled), (COMMAND_TYPES, Whistle)):
        with pytest.raises(Unstorable, match=f"{kind.__name__} is not registered"):
            codec.encode(event)
        monkeypatch.setitem(types, kind.type, kind)
    assert msgpack.unpackb(codec.encode(event)) == ["whistled", ["whistle", None]]
    assert codec.decode(codec.encode(event)) == (event, None)


@pytest.mark.parametrize(
    "row",
    [[127], ["unheard_of"], [1, 0, ["unheard_of"]], [4, 3, "one more field"], [15, 9999]],
    ids=["number", "name", "command", "field", "word"],
)
def test_an_event_of_a_later_version_is_named_as_such(row):
    with pytest.raises(UnknownFormat, match="later version"):
        codec.decode(msgpack.packb(row))
