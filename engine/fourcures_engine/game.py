"""A game in this process: the engine's functions behind one small object."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any, Self

from .core.commands import Command
from .core.events import Event, MoveMade
from .core.options import Options
from .core.pieces import Loss, Status
from .core.refusals import Malformed, Refusal
from .core.view import View
from .play import sampling
from .play.decide import carry_out, judge
from .play.legal import legal
from .play.record import Record, check, winners_for_record
from .play.setup import start
from .play.viewing import view
from .rules.draft import Draft
from .rules.state import State
from .wire.commands import command_from_json
from .wire.options import options_from_json
from .wire.records import record_from_json, record_to_json


class Game:
    """Takes the options of `POST /v1/games`; `seats` may also be a count, and `seed` a number.

    Raises `Malformed` for options that make no game.
    """

    _origin: Record | None
    """What its record holds besides the moves and the ending."""
    _state: Draft
    """Changed in place, which spares a copy a move; nobody else ever holds it."""
    _moves: list[MoveMade]
    _listed: tuple[int | None, tuple[Command, ...]] = (None, ())
    """The seat and the commands of the latest listing, until the next move."""

    def __init__(self, **options: Any) -> None:
        self._deal(options_from(options))

    @classmethod
    def sample(cls, view: View, rng: Random) -> Self:
        """Invents a game that fits a view: hidden hands and both decks are drawn at random."""
        return cls._resume(None, sampling.sample(view, rng), [])

    @classmethod
    def from_record(
        cls, record: Mapping[str, Any], moves: int | None = None, reshuffle: bool = False
    ) -> "Game":
        """A recorded game, after all its moves or the first so many. Raises `Malformed`.

        With `reshuffle`, what nobody had seen by then is dealt anew.
        """
        read = record_from_json(record)
        count = len(read.moves) if moves is None else moves
        if type(count) is not int or not 0 <= count <= len(read.moves):
            raise Malformed([("moves", f"expected a whole number from 0 to {len(read.moves)}")])
        kept, outcomes = read.first_moves(count), list(check(read))
        if reshuffle:
            outcomes = list(check(kept := kept.reshuffled()))
        return resumed(kept, outcomes[count].state)

    @property
    def status(self) -> Status:
        return self._state.status

    @property
    def loss(self) -> Loss | None:
        return self._state.loss

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that have a decision, lowest first; none once the game is over."""
        return self._state.waiting_for

    def legal(self, seat: int) -> tuple[Command, ...]:
        commands = legal(self._state, self._existing(seat))
        self._listed = seat, commands
        return commands

    def view(self, seat: int | None = None) -> View:
        """A seat's view, or a spectator's."""
        seen = view(self._state, None if seat is None else self._existing(seat))
        self._listed = seat, seen.legal
        return seen

    def play(self, seat: int, command: Command | Mapping[str, Any]) -> None:
        """Plays a command, typed or as JSON. Raises `Refusal` or `Malformed`, changing nothing."""
        make_move(self, seat, command)

    def copy(self) -> Self:
        return self._resume(self._origin, self._state, self._moves.copy())

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, _: object) -> Self:
        return self.copy()

    def record(self) -> dict[str, Any]:
        """The game so far as a record, ready for `json.dump`. It holds the seed."""
        if self._origin is None:
            raise ValueError("a sampled game has no record, since it was never dealt")
        record = replace(self._origin, moves=tuple(self._moves), status=self.status, loss=self.loss)
        return record_to_json(replace(record, winners=winners_for_record(self._state)))

    def _deal(self, options: Options) -> Self:
        self._origin = Record(options, (), None, None)
        self._state, self._moves = Draft(start(options).state), []
        return self

    def _existing(self, seat: int) -> int:
        if type(seat) is not int or not 0 <= seat < len(self._state.roles):
            raise Refusal("no_such_seat", seat=seat, count=len(self._state.roles))
        return seat

    @classmethod
    def _resume(cls, origin: Record | None, state: State, moves: list[MoveMade]) -> Self:
        game = cls.__new__(cls)
        game._origin, game._state, game._moves = origin, Draft(state), moves
        return game


# For the project's own packages, so that `Game` offers users nothing that they do not need.


def make_move(game: Game, seat: int, command: Command | Mapping[str, Any]) -> list[Event]:
    """`Game.play`, giving the events that the move caused, secrets included."""
    if not isinstance(command, Command):
        command = command_from_json(command)
    state, (listed_for, listed) = game._state, game._listed
    if not (listed and seat is listed_for):
        seat, listed = game._existing(seat), ()
    command = judge(state, seat, command, listed)
    game._listed, state.events = (None, ()), []
    carry_out(state, seat, command)
    game._moves.append(state.events[0])  # type: ignore[arg-type]
    return state.events


def resumed(record: Record, state: State) -> Game:
    """The game of a record whose moves are known to lead to this state."""
    return Game._resume(record, state, list(record.moves))


def dealt(options: Options) -> Game:
    """`Game(...)` for options that are known to be right, sparing the schema's time."""
    return Game.__new__(Game)._deal(options)


def options_from(given: Mapping[str, Any]) -> Options:
    """Reads the keyword arguments of `Game`. Raises `Malformed`."""
    options = dict(given)
    if type(options.get("seats")) is int:
        options["seats"] = [{}] * min(options["seats"], 100)
    if type(options.get("seed")) is int:
        options["seed"] = str(options["seed"])
    return options_from_json(options)
