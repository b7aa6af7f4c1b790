"""Reading an imported record so that refusing a long one costs about what a whole game does."""

from collections import deque
from typing import Any

from fourcures_engine.play.record import Record, check
from fourcures_engine.wire.old_records import upcast
from fourcures_engine.wire.records import record_from_json

from ..usecases.game_creation import require_few_signals

_LONG_GAME = 500


def read_record(sent: Any) -> Record:
    """Raises `Malformed`."""
    if isinstance(sent, dict) and isinstance(moves := upcast(sent).get("moves"), list):
        if len(moves) > _LONG_GAME:
            start = {name: sent[name] for name in ("format", "options") if name in sent}
            deque(check(record_from_json(start | {"moves": moves[:_LONG_GAME]})), 0)
        require_few_signals("moves", sum(map(_is_signal, moves)))
    return record_from_json(sent)


def _is_signal(move: Any) -> bool:
    command = move.get("command") if isinstance(move, dict) else None
    return isinstance(command, dict) and command.get("type") == "say"
