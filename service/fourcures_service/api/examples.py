"""The contract's examples. A real game makes them, so that they stay true."""

from fourcures_engine.core.commands import Drive
from fourcures_engine.wire.catalogue import catalogue_to_json
from fourcures_engine.wire.options import options_from_json
from fourcures_engine.wire.records import record_to_json
from fourcures_table import play, seating
from fourcures_table.change import Change
from fourcures_table.records import record_of
from fourcures_table.wire import Json, event_to_json, summary_to_json, table_to_json, timestamp

from ..live.frames import frames

GAME_ID = "k3vqz7h2mxa5tw6rbn4ycd2e"
OPTIONS = {"seats": [{"role": "medic"}, {"bot": "heuristic"}], "epidemics": 4}
_SIGNATURE = "m5xw2zlbnvygyzjam5xw2zlbnvygyzja"
_NOON = 1_767_268_800_000


def _created() -> Change:
    return play.create(options_from_json(OPTIONS | {"seed": "pandemic", "listed": True}), _NOON)


def _started() -> Change:
    change = Change(_created().table, _NOON + 5_000)
    seating.sit(change, 0, "Ada")
    return change


def _moved() -> Change:
    change = Change(_started().table, _NOON + 9_000)
    play.play(change, 0, Drive("chicago"), None)
    return change


def _events(change: Change) -> list[Json]:
    numbered = enumerate(change.events, change.before.version + 1)
    return [event_to_json(version, event, 0, change.now) for version, event in numbered]


def new_game() -> Json:
    return table_to_json(GAME_ID, _created().table, None) | {"host_token": f"host_{_SIGNATURE}"}


def taken_seat() -> Json:
    return {"seat": 0, "token": f"seat0-1767225600000_{_SIGNATURE}"}


def rematch() -> Json:
    return {"id": GAME_ID, "token": taken_seat()["token"]}


def view() -> Json:
    return table_to_json(GAME_ID, _started().table, 0)


def outcome() -> Json:
    return table_to_json(GAME_ID, _moved().table, 0) | {"events": _events(_moved())}


def turn() -> Json:
    return outcome() | {"applied": 1}


def ways() -> Json:
    drives = [{"type": "drive", "to": city} for city in ("chicago", "montreal")]
    cost = {"actions": 2, "discarded": [], "shown": []}
    return {"ways": [{"commands": drives, "cost": cost, "why_final": None}], "too_far": None}


def time() -> Json:
    return {"now": timestamp(_NOON)}


def event_page() -> Json:
    return {"events": _events(_moved()), "next": _moved().table.version}


def inbox() -> Json:
    whole = outcome()
    named = ("id", "version", "status", "you", "waiting_for", "deadline", "events")
    return {"games": [{name: whole[name] for name in named}]}


def event_stream() -> str:
    return frames(_events(_moved())).decode()


def lobby_page() -> Json:
    return {"games": [summary_to_json(GAME_ID, _created().table)], "next": None}


def record() -> Json:
    change = _moved()
    play.abandon(change, 0)
    return record_to_json(record_of(change.table, change.events))


def hint() -> Json:
    drive = {"type": "drive", "to": "chicago"}
    return {
        "version": _started().table.version,
        "bot": "planner-deep",
        "command": drive,
        "reason": "Head for Chicago, to treat it before it breaks out.",
        "win_chance": 0.93,
        "plan": [drive, {"type": "treat", "color": "blue"}],
    }


def review() -> Json:
    turn = {"turn": 1, "seat": 0, "move": 0, "chance": 0.88, "decisions": -0.06, "luck": 0.01}
    mistake = {
        "move": 0,
        "turn": 1,
        "seat": 0,
        "played": {"type": "end_actions"},
        "better": {"type": "drive", "to": "chicago"},
        "played_plan": [{"type": "end_actions"}],
        "better_plan": [{"type": "drive", "to": "chicago"}],
        "cost": 0.06,
        "reason": None,
        "why": None,
    }
    return {"start": 0.93, "turns": [turn], "mistakes": [mistake]}


def catalogue() -> Json:
    """Each list is cut down to its first entry."""
    whole = catalogue_to_json()
    return {name: part[:1] if isinstance(part, list) else part for name, part in whole.items()}
