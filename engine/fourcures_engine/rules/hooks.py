"""The places where content can change the rules. Override those that you need.

A hook that takes a `Draft` acts by emitting events. One whose last argument is of the type of its
result is a fold: each piece of content gets what the one before it gave.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.board import City, Color
from ..core.events import Event
from ..core.options import Options, Position
from ..core.pieces import Card, InfectionCard, RoleId
from ..core.refusals import Refusal
from .draft import Draft
from .state import State

if TYPE_CHECKING:
    from ..core.view import View

Fault = tuple[str, str]
"""A field's path, and what is wrong with it."""


class Spread(NamedTuple):
    """How a color breaks out."""

    marker_steps: int = 1
    first_cubes: int = 1
    """What each neighbor gets from an outbreak that no other caused."""
    chains: bool = True
    burns: int = 0
    """Cubes that leave the city as it breaks out."""


class SetUpHooks:
    def faults(self, options: Options) -> Iterator[Fault]:
        """What is wrong with a game's options, its position included."""
        return iter(())

    def choose_roles(self, seed: str, chosen: list[RoleId | None]) -> list[RoleId | None]:
        return chosen

    def set_aside(self, options: Options) -> Sequence[Card]:
        """Player cards that start in the discard pile."""
        return ()

    def has_spare_hand(self) -> bool:
        """Whether the deal gives one more hand, after the seats', which a position calls `cdc`."""
        return False

    def finish_deal(self, options: Options, position: Position) -> Position:
        """After the hands are dealt, and before the epidemics go in."""
        return position

    def complete_position(self, position: Position) -> Position:
        """Says what a user's position leaves unsaid, before its decks are filled."""
        return position

    def cards_named(self, position: Position) -> Iterable[Card]:
        """The player cards in its part of a position."""
        return ()

    def cubes_named(self, position: Position) -> Iterable[Mapping[Color, int]]:
        """The cubes in its part of a position, which are not in the supply."""
        return ()

    def on_start(self, game: Draft, position: Position, dealt: bool) -> None:
        """Sets up its part of the state, from the deal or from a user's position."""

    def reshuffle(self, game: Draft, seed: str) -> None:
        """Shuffles a deck of its own anew, for a fork."""


class ViewHooks:
    def show(self, state: State, viewer: int | None, fields: dict[str, Any]) -> None:
        """Writes its part into the fields of a view."""

    def sample(self, game: Draft, view: "View", rng: Random) -> None:
        """Sets its part from a view, inventing what is secret."""

    def cards_in_sight(self, view: "View") -> Iterable[Card]:
        """The player cards in its part of a view."""
        return ()

    def could_show_secret(self, state: State, seat: int, events: Sequence[Event]) -> bool:
        """Whether a move with these direct results could tell its sender a secret."""
        return False


class TurnHooks:
    def on_turn_start(self, game: Draft) -> None:
        pass

    def after_move(self, game: Draft) -> None:
        """After any command, before the game runs on."""

    def after_infections(self, game: Draft) -> None:
        """May begin a step of its own, which must in the end start the next turn."""

    def resolve_drawn_card(self, game: Draft) -> None:
        """Resolves one of the state's `mutations_pending`, or asks which."""

    def must_discard(self, state: State) -> int | None:
        """The seat that answers for a hand of this content's which is over its limit."""
        return None

    def window_waits_for(self, state: State) -> Iterable[int]:
        return ()

    def pawns_under_orders(self, state: State) -> Iterable[int]:
        """Other pawns that the active seat may move in the ordinary ways."""
        return ()

    def why_held(self, state: State, pawn: int) -> Refusal | None:
        """Why a pawn may not leave its city by any means."""
        return None

    def wins_when_deck_fails(self, state: State) -> bool:
        return False

    def winning_rivals(self, state: State, missing: Color | None) -> Iterable[int]:
        """Who wins as the players lose; `missing` is the color that ran out, if one did."""
        return ()


class CureHooks:
    def cubes_treated(self, state: State, count: int) -> int:
        return count

    def on_treatment(self, game: Draft, city: City, color: Color) -> None:
        pass

    def cure_price(self, state: State, color: Color, cards: int) -> int:
        return cards

    def infected_cards_needed(self, state: State, color: Color, cards: int) -> int:
        """How many of a cure's cards must name a city that has a cube of its color."""
        return cards

    def why_no_cure(self, state: State, color: Color) -> Refusal | None:
        return None

    def on_cure_paid(self, game: Draft, color: Color) -> None:
        pass

    def after_cure(self, game: Draft, color: Color) -> None:
        """After a cure that has not ended the game."""


class InfectionHooks:
    def rate_in_force(self, state: State, rate: int) -> int:
        return rate

    def cards_due(self, state: State, count: int) -> int:
        """How many cards the infection step turns; asked again after each."""
        return count

    def cubes_for_card(self, state: State, city: City, count: int) -> int:
        return count

    def on_infection_card(self, game: Draft, card: InfectionCard) -> None:
        """After a city is turned and infected. A card that is no city is left wholly to this."""

    def on_cubes_placed(self, game: Draft, color: Color) -> None:
        pass

    def spread(self, state: State, color: Color, spread: Spread) -> Spread:
        return spread

    def before_epidemic(self, game: Draft) -> None:
        pass

    def after_epidemic_infection(self, game: Draft) -> None:
        pass

    def before_intensify(self, game: Draft) -> None:
        """After the window."""


class Hooks(SetUpHooks, ViewHooks, TurnHooks, CureHooks, InfectionHooks):
    pass
