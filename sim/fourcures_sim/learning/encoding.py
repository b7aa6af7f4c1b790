"""The public face of the arrays: from a `View`, and to a `Command`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from fourcures_engine.core.commands import Accept, Command, Say, ShowHand, Withdraw
from fourcures_engine.core.view import View
from fourcures_engine.play.decide import without_defaults
from fourcures_engine.wire.typed import parse

from .actions import ACTION_NAMES, series_of
from .choice import Choice
from .from_view import observation_of
from .layout import FIELDS, GREATEST, OBSERVATION
from .names import VERSION

Policy = Callable[[NDArray[np.uint8], NDArray[np.bool_]], Any]


@dataclass(frozen=True)
class Encoding:
    """One version of the observations and action numbers. A version never changes."""

    version: int = VERSION

    def __post_init__(self) -> None:
        if self.version != VERSION:
            raise ValueError(f"there is no version {self.version!r} of the arrays; use {VERSION}")

    @property
    def action_names(self) -> tuple[str, ...]:
        """By number, such as `drive:paris`."""
        return ACTION_NAMES

    @property
    def high(self) -> NDArray[np.uint8]:
        """The greatest value of each place in an observation; the least is 0."""
        return GREATEST

    def fields(self, observations: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """The named parts of an observation, or of an array of them, each in its shape."""
        array = np.asarray(observations)
        if array.shape[-1:] != GREATEST.shape:
            raise ValueError(f"an observation has {len(GREATEST)} numbers; got shape {array.shape}")
        parts, start = {}, 0
        for name, (shape, _) in FIELDS.items():
            end = start + OBSERVATION[name].itemsize
            parts[name], start = array[..., start:end].reshape((*array.shape[:-1], *shape)), end
        return parts

    def observation(self, view: View, actions: Iterable[int] = ()) -> NDArray[np.uint8]:
        """What the seat observes, after these first actions of a command."""
        taken = list(actions)
        return observation_of(view, _after(view, taken).chosen if taken else ())

    def action_mask(self, view: View, actions: Iterable[int] = ()) -> NDArray[np.bool_]:
        """The legal actions of a seat that is waited for, after these first ones of a command."""
        return _after(view, actions).mask()

    def command(
        self, view: View, policy: Policy, consent: Literal["ask", "auto"] = "auto"
    ) -> Command:
        """Asks `policy(observation, action_mask)` for actions until they make a command.

        A teammate's request is accepted, unless `consent` is `ask`: most policies never met one.
        """
        if consent not in ("ask", "auto"):
            raise ValueError(f"consent is 'ask' or 'auto', not {consent!r}")
        choice = Choice(view)
        if view.phase == "consent" and consent == "auto":
            return Accept()
        while choice.command is None:
            choice.take(policy(observation_of(view, choice.chosen), choice.mask()))
        return choice.command

    def actions(self, view: View, command: Command | Mapping[str, Any] | str) -> list[int]:
        """The actions that make a legal command, to step a `Batch` with or to imitate.

        It may be a record's, or a typed line. Table talk has none.
        """
        if isinstance(command := parse(command, view.legal), Say | ShowHand | Withdraw):
            return []
        choice, actions = Choice(view), []
        assert view.you is not None
        try:
            series = series_of(without_defaults(view.you, command), view.you, len(view.seats))
            while choice.command is None:
                actions.append(series[len(choice.chosen)])
                choice.take(actions[-1])
            if series_of(choice.command, view.you, len(view.seats)) == series:
                return actions
        except ValueError:
            pass
        raise ValueError(f"{command} is not among the view's legal commands")


def _after(view: View, actions: Iterable[int]) -> Choice:
    choice = Choice(view)
    for action in actions:
        choice.take(action)
        if choice.command is not None:
            raise ValueError(f"these actions already make a whole command: {choice.command}")
    return choice
