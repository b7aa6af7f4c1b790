"""The shape of a phase: a kind of decision. Its answers are the rules that name it."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar

from ..core.commands import Command
from .draft import Draft
from .state import Question, State

if TYPE_CHECKING:
    from ..core.view import View


class Phase(ABC):
    id: ClassVar[str]
    allows_event_cards: ClassVar[bool] = False

    @abstractmethod
    def safe_answer(self, view: "View") -> Command:
        """A legal move for a seat that is waited for. It spends no event card, and play goes on."""

    def question_in(self, view: "View") -> Question | None:
        """The open question behind a view in this phase, if the phase is a question's."""
        return None


class Step(Phase):
    """A part of a turn, which is also the phase while it waits for somebody."""

    is_window: ClassVar[bool] = False
    defers_discards: ClassVar[bool] = False
    takes_any_event_card: ClassVar[bool] = True
    """False where only the cards that name the step may be played."""

    @abstractmethod
    def waits_for(self, state: State) -> tuple[int, ...]: ...

    @abstractmethod
    def go_on(self, game: Draft) -> None:
        """What happens once nobody is waited for."""
