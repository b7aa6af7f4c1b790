"""The shape of a command's rule."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar

from ..core.commands import Command
from ..core.evolve import Draft
from ..core.pieces import Role
from ..core.refusals import Refusal
from ..core.state import State

C = TypeVar("C", bound=Command)


class Rule(ABC, Generic[C]):
    """`offers` alone says what is legal; `why_not` only puts a refusal into words."""

    role: ClassVar[Role | None] = None
    """The only role that has this command, if it is a role's own."""

    @abstractmethod
    def offers(self, state: State, seat: int) -> Sequence[C]:
        """The legal commands of this kind, given that the phase lets the seat send the kind."""

    @abstractmethod
    def why_not(self, state: State, seat: int, command: C) -> Refusal:
        """Why a command is not among the offers. Must use only what the seat can see."""

    @abstractmethod
    def perform(self, game: Draft, seat: int, command: C) -> None: ...

    def partners(self, seat: int, command: C) -> tuple[int, ...]:
        """The teammates whose consent the command needs."""
        return ()

    def listed_form(self, state: State, command: C) -> C:
        """The offer that stands for a command which is allowed but never listed."""
        return command


@cache
def shared(kind: Callable[..., object], *fields: object) -> Any:
    """`shared(Drive, "paris")` is `Drive("paris")`, built once for all games.

    For commands and events that come often and in few forms: frozen values are slow to build.
    """
    return kind(*fields)
