"""Records as JSON."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from marshmallow import ValidationError, fields, post_load, pre_load

from ..core.events import MoveMade
from ..core.options import LONGEST_BOT_LABEL, LONGEST_NAME
from ..core.pieces import MOST_SEATS
from ..core.refusals import Cause, Malformed, coded
from ..play.record import A_PERSON, RECORD_FORMAT, Record, maker
from . import schema as s
from .commands import command_to_json
from .inputs import CommandField
from .old_records import upcast
from .options import LONGEST_SEED, OptionsSchema, options_to_json

MOST_MOVES = 20_000
MOST_RESHUFFLES = 1000


class MoveSchema(s.StrictSchema):
    """A command that stands, and the seat that it was sent for."""

    seat = s.seat("The seat.", required=True)
    command = CommandField(required=True, error_messages={"required": "this field is required"})
    by = s.Text(
        LONGEST_BOT_LABEL,
        "Who made it, where not the seat's own player or bot: a bot, `human` or `preference`.",
    )
    name = s.Text(LONGEST_NAME, "With `by` as `human`: that person's name.")

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> tuple[MoveMade, str | None]:
        by = data.get("by")
        made = MoveMade(data["seat"], data["command"])
        return made, maker(None, data.get("name")) if by == A_PERSON else by


class _MoveField(fields.Nested):
    """Reads each distinct move once, so that a long record's fault is reached quickly."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if type(value) is dict and value.keys() == {"seat", "command"}:
            with suppress(TypeError):  # What is not flat cannot be a cache's key.
                return _read_once(value["seat"], **value["command"])
        return super()._deserialize(value, *args, **kwargs)


@lru_cache(maxsize=8192, typed=True)
def _read_once(seat: object, /, **command: object) -> Any:
    return _MOVE.load({"seat": seat, "command": command})


class ReshuffleSchema(s.StrictSchema):
    """A fork dealt anew what nobody had seen."""

    move = s.Whole(0, MOST_MOVES, "How many moves came before it.", required=True)
    seed = s.Text(LONGEST_SEED, "All chance from there on.", required=True)


class RecordSchema(s.StrictSchema):
    """A whole game, portable and checkable by anybody who has the rules."""

    format = s.Whole(
        1, RECORD_FORMAT, "The record's format. Earlier ones are read too.", required=True
    )
    options = s.nested(OptionsSchema, "The game's options, with its seed.", required=True)
    moves = s.Items(_MoveField(MoveSchema), 0, MOST_MOVES, "Every move, in order.", required=True)
    status = s.Choice(
        "a status", ["playing", "won", "lost", "abandoned"], "Where the moves leave the game."
    )
    loss = s.Choice("a way to lose", ["outbreaks", "cubes", "cards"], "How the game was lost.")
    winners = s.Items(s.seat(), 0, MOST_SEATS, "Only where seats are rivals: who won.")
    reshuffles = s.Items(s.nested(ReshuffleSchema), 0, MOST_RESHUFFLES, "Only if there were any.")

    @pre_load
    def _check_envelope(self, data: Any, **_: Any) -> Any:
        if isinstance(data, Mapping):
            if type(data.get("format")) is int and data["format"] > RECORD_FORMAT:
                cause = (
                    f"this version reads up to format {RECORD_FORMAT}; a later one needs an upgrade"
                )
                raise ValidationError(coded(cause, "later_format"), "format")
            options = data.get("options")
            if isinstance(options, Mapping) and options.get("seed") is None:
                cause = coded("a record needs its game's seed", "missing")
                raise ValidationError({"options": {"seed": cause}})
            return upcast(data)
        return data

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Record:
        stand_ins = {index: by for index, (_, by) in enumerate(data["moves"]) if by}
        made = tuple(move for move, _ in data["moves"])
        ending = data.get("status"), data.get("loss")
        reshuffles = {each["move"]: each["seed"] for each in data.get("reshuffles", ())}
        if len(reshuffles) < len(data.get("reshuffles", ())) or max(reshuffles, default=0) > len(
            made
        ):
            raise ValidationError(f"expected each at another move, up to {len(made)}", "reshuffles")
        return Record(data["options"], made, *ending, stand_ins, data.get("winners"), reshuffles)


_MOVE = MoveSchema()
_RECORD = RecordSchema()


def record_from_json(data: object) -> Record:
    """Reads a record's form; `record.check` then checks its moves. Raises `Malformed`."""
    try:
        record: Record = s.load(_RECORD, data)
    except Malformed as error:
        raise Malformed([_numbered(*problem) for problem in error.problems]) from None
    return record


def record_to_json(record: Record) -> dict[str, Any]:
    moves = [{"seat": move.seat, "command": command_to_json(move.command)} for move in record.moves]
    for index, by in record.stand_ins.items():
        moves[index] |= maker_to_json(by)
    reshuffles = [{"move": move, "seed": seed} for move, seed in sorted(record.reshuffles.items())]
    return {
        "format": RECORD_FORMAT,
        "options": options_to_json(record.options),
        "moves": moves,
        "status": record.status,
        "loss": record.loss,
        **({} if record.winners is None else {"winners": list(record.winners)}),
        **({"reshuffles": reshuffles} if reshuffles else {}),
    }


def maker_to_json(by: str) -> dict[str, str]:
    kind, _, name = by.partition(":")
    return {"by": kind, "name": name} if kind == A_PERSON and name else {"by": by}


def _numbered(path: str, cause: str) -> tuple[str, str]:
    if not (index := re.match(r"moves\[(\d+)]", path)):
        return path, cause
    text = f"in move {int(index[1]) + 1}, {cause}"
    return path, coded(text, cause.code, **cause.params) if isinstance(cause, Cause) else text
