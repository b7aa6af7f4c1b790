"""What the table hears of a bot's turn."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from fourcures_engine.core.commands import Command, Say
from fourcures_engine.core.view import View
from fourcures_engine.messages.reasons import Reason

from .answering import answers
from .explaining import fit_to_tell, needs_consent, plan_aloud, request_aloud, said
from .rehearsal import Rehearsal


class Announcement(NamedTuple):
    aloud: Reason
    asides: tuple[Reason | None, ...]
    """For each command: why it asks, if it is a later request."""


def announced(view: View, turn: Rehearsal, also: Iterable[Reason] = ()) -> Announcement:
    requests = [
        request_aloud(_moves(turn.commands[index:]), seen)
        if not isinstance(command, Say) and needs_consent(command, view)
        else None
        for index, (command, seen) in enumerate(zip(turn.commands, turn.views, strict=True))
    ]
    # What is learned midway may change the answers, so they wait for the rest of the turn.
    sentences = [*(() if turn.stops_to_learn else answers(view, turn.events)), *also]
    if moves := fit_to_tell(_moves(turn.commands), view):
        first = turn.commands.index(moves[0])
        request, requests[first] = requests[first], None
        sentences += [request] if request else []
        sentences += [plan_aloud(moves, view)] if moves[1:] or not request else []
    aloud = reduce(_one_after_the_other, sentences) if sentences else said("signal")
    return Announcement(aloud, tuple(requests))


def _moves(commands: Sequence[Command]) -> list[Command]:
    return [command for command in commands if not isinstance(command, Say)]


def _one_after_the_other(first: Reason, second: Reason) -> Reason:
    return said("why_not", refusal=first, instead=second)
