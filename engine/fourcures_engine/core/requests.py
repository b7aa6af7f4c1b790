"""Requests for a teammate's consent."""

from dataclasses import dataclass
from typing import Annotated

from .commands import Command
from .pieces import CommandType, Seat


@dataclass(frozen=True, slots=True)
class Proposal:
    """A command that awaits consent."""

    seat: Annotated[Seat, "Who sent it."]
    command: Command


@dataclass(frozen=True, slots=True)
class DeclinedRequest:
    """A request that may not be repeated until something else has happened."""

    seat: Annotated[Seat, "Who asked."]
    type: CommandType
    teammate: Annotated[Seat, "Who declined."]


@dataclass(frozen=True, slots=True)
class DeclinedProposal:
    """A request that a teammate turned down."""

    seat: Annotated[Seat, "Who asked."]
    command: Command
    teammate: Annotated[Seat, "Who declined."]
