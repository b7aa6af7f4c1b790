"""Whole turns: a list of commands that takes effect at once, or only in a dry run."""

from collections.abc import Sequence

from fourcures_engine.core.commands import Command
from fourcures_engine.core.refusals import Malformed, Refusal
from fourcures_engine.messages import template
from fourcures_engine.play.secrets import cost
from fourcures_engine.play.ways import ways
from fourcures_engine.wire.commands import command_to_json
from fourcures_storage.clock import now
from fourcures_table import talk, turns
from fourcures_table.change import Change
from fourcures_table.wire import Json, event_to_json, table_to_json

from ..store.receipts import Idempotency
from ..store.tables import Tables
from ..tokens import Bearer
from . import access
from .changes import Changes, conflict
from .views import Views


class Turns:
    def __init__(self, changes: Changes, tables: Tables, views: Views) -> None:
        self._changes, self._tables, self._views = changes, tables, views

    def play(
        self,
        game_id: str,
        token: str | None,
        commands: Sequence[Command],
        expected_version: int | None = None,
        retry: Idempotency | None = None,
    ) -> Json:
        """The new view, plus `events` and `applied`."""
        counts: dict[int, int] = {}

        def decide(change: Change, bearer: Bearer | None) -> None:
            seat = access.mover(change.table, bearer, commands)
            if any(isinstance(command, talk.TALK) for command in commands):
                self._changes.require_room(change.table)
            counts[change.before.version] = turns.play_turn(
                change, seat, commands, expected_version
            )

        reply = self._changes.by_bearer(game_id, token, "turns", retry, decide)
        if (before := reply["events"][0]["version"] - 1) not in counts:
            # The count is not stored, so a retry works it out again from the table as it was.
            table, _ = self._tables.load_at(game_id, before)
            counts[before] = turns.play_turn(
                Change(table, now()), reply["you"] or 0, commands, None
            )
        return reply | {"applied": counts[before]}

    def dry_run(
        self,
        game_id: str,
        token: str | None,
        commands: Sequence[Command],
        expected_version: int | None = None,
        language: str = "en",
    ) -> Json:
        """What `play` would reply, up to the first secret, with its cost and if it is final."""
        change = Change(self._tables.load(game_id), now())
        try:
            seat = access.mover(change.table, self._views.bearer(game_id, token), commands)
            applied, why = trial = turns.dry_run(change, seat, commands, expected_version)
        except Refusal as refusal:
            raise conflict(refusal, change.before) from None
        assert change.before.game is not None
        numbered = enumerate(change.events, change.before.version + 1)
        ahead = enumerate(
            turns.foreseen(change, seat, commands[applied:]), change.table.version + 1
        )
        foreseen = [event_to_json(n, event, seat, change.now) for n, event in ahead]
        return table_to_json(game_id, change.table, seat) | {
            "events": [event_to_json(n, event, seat, change.now) for n, event in numbered],
            "applied": applied,
            "final": trial.final,
            "why_final": why and template("finality", why, language),
            "foreseen": foreseen,
            "cost": cost(change.before.game, seat, commands, applied + 1)._asdict(),
        }

    def ways(
        self, game_id: str, token: str | None, to: str, pawn: int | None, language: str
    ) -> Json:
        table = self._tables.load(game_id)
        seat = access.player(table, self._views.bearer(game_id, token))
        if pawn is not None and pawn >= len(table.seats):
            refusal = Refusal("no_such_seat", seat=pawn, count=len(table.seats))
            raise Malformed([("pawn", refusal.as_cause())])
        reply: Json = {"ways": [], "too_far": None}
        if (game := table.live_game) is None:
            return reply
        for commands, actions, _ in ways(game, seat, seat if pawn is None else pawn, to):
            if actions > game.actions_left:
                reply["too_far"] = actions
                continue
            try:
                why = turns.dry_run(Change(table, now()), seat, commands, None).why_final
            except Refusal:  # Its first step has just been declined.
                continue
            if actions == game.actions_left and not table.is_manual:
                why = "undo_after_actions"
            reply["ways"].append(
                {
                    "commands": [*map(command_to_json, commands)],
                    "cost": cost(game, seat, commands, len(commands))._asdict(),
                    "why_final": why and template("finality", why, language),
                }
            )
        return reply
