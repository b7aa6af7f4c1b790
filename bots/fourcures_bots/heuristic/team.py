"""A view, with what the rules keep asking of it.

An expansion's subclass overrides what its roles and challenges change.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, Self, TypeVar

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import City, Color
from fourcures_engine.core.pieces import CARDS_PER_DRAW, STATION_LIMIT, Card
from fourcures_engine.core.view import View
from fourcures_engine.messages.reasons import Reason

from . import risks
from .distances import Distances, distances_with
from .errand import Lift
from .favors import favors
from .hands import Hands
from .reasons import because, tells_of_cards

T = TypeVar("T")

_LAST_TURNS = 6
_TURNS_AHEAD = 2


class Team(Hands):
    builds = True
    takes_flights = True
    pays_for_direct_flights = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.role = view.seats[self.me].role
        self.here = view.seats[self.me].city
        self.mates = [seat for seat in self._players() if seat != self.me]
        self.next_player = next((s for s in self.mates if s > self.me), [*self.mates, self.me][0])
        self.distances = distances_with(view.stations)
        self.ways = self.ways_of(self.me)
        declined = view.declined_this_turn
        self.refused = {f for d in declined if d.seat == self.me for f in favors(d.command, d.seat)}
        self.turns_left = view.player_deck_size // CARDS_PER_DRAW
        self.future = min(1, self.turns_left / _LAST_TURNS)
        """How much the future counts: 1, falling to 0 over the game's last turns."""
        self._worked_out: dict[object, Any] = {}

    def once(self, work_out: Callable[[Self], T]) -> T:
        """A result that several rules need."""
        if work_out not in self._worked_out:
            self._worked_out[work_out] = work_out(self)
        result: T = self._worked_out[work_out]
        return result

    @cached_property
    def chances(self) -> dict[City, float]:
        """Each city's chance of being infected within a round or so."""
        return risks.chances_in_turns(self.view, _TURNS_AHEAD)

    def weighed(self, color: Color, worths: list[float]) -> list[float]:
        """What a city's cubes of a color are worth under the effects in force."""
        return worths

    def station_bonus(self, site: City) -> float:
        """What a station is worth besides the ways that it shortens."""
        return 0

    def lifts(self, mate: int, to: City) -> Iterator[Lift]:
        """The ways that an expansion has to take a teammate's pawn somewhere."""
        return iter(())

    def ways_of(self, seat: int) -> Distances:
        """How a seat's pawn gets about."""
        return self.distances

    def adapted(self, command: cmd.Command) -> cmd.Command:
        """What to send for a command, under the effects in force."""
        return command

    def may_send(self, command: cmd.Command) -> bool:
        return command in self.view.legal and not self.was_refused(command)

    def was_refused(self, command: cmd.Command) -> bool:
        return bool(self.refused and self.refused & favors(command, self.me))

    def aloud(self, why: Reason) -> Reason:
        """The reason, unless it would tell the table of a card that not all have seen."""
        seats, card = self.view.seats, why.params.get("card")
        hidden = [self.hands[n] for n in self.mates if not seats[n].hand_open]
        unseen = any(card in hand for hand in hidden) and not any(card in s.known for s in seats)
        is_secret = unseen or (tells_of_cards(why) and not seats[self.me].hand_open)
        return because("private") if is_secret else why

    def holder_of(self, event_card: Card) -> int | None:
        """Who is seen to have an event card, in hand or stored, and can be asked for it."""
        for seat in (self.me, *self.mates):
            held = self.view.seats[seat]
            if (
                event_card in (held.hand or ())
                or held.stored == event_card
                or (event_card in held.known and event_card in self.view.told)
            ):
                return seat
        return None

    def other(self, seat: int) -> int | None:
        """A seat as a command's `pawn` or `holder`, which leave one's own out."""
        return None if seat == self.me else seat

    def station_to_replace(self) -> City | None:
        all_built = len(self.view.stations) >= STATION_LIMIT
        return self.distances.least_useful_station() if all_built else None
