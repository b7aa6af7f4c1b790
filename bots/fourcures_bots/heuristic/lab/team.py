"""The team, under In the Lab's roles and challenges. The CDC is one more hand."""

from collections.abc import Iterator
from functools import cached_property

from fourcures_engine.content.in_the_lab import commands as lab
from fourcures_engine.content.in_the_lab.lab.challenge import CARDS_SAVED
from fourcures_engine.content.on_the_brink.purple import PURPLE
from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import LINKS, City, Color
from fourcures_engine.core.pieces import CARDS_PER_CURE, Card
from fourcures_engine.core.view import View

from .. import weights as base
from ..brink import virulent
from ..brink.team import BrinkTeam
from ..distances import Distances
from ..errand import Lift
from . import weights as w
from .flying import FLIGHTS

CDC = -1
"""The key of its hand."""


class LabTeam(BrinkTeam):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.builds = self.takes_flights = self.role != "pilot"
        lines = view.lab.lines if view.lab else ()
        self.lines = {line.color: line for line in lines if line and line.color}

    def cure_price(self, seat: int, color: Color) -> int:
        usual = CARDS_PER_CURE + self.surcharge(color)
        price = usual if seat == CDC else super().cure_price(seat, color)
        return price - self._discount

    def cards_for_line(self, color: Color) -> int:
        """How many must still be laid on the color's line."""
        line = self.lines.get(color)
        if line is None:
            return CARDS_SAVED if self.view.lab else 0
        return int(line.tested_by is None)

    def held(self, color: Color) -> int:
        return sum(len(sets[color]) for sets in self.sets.values())

    def can_cure(self, seat: int, color: Color) -> bool:
        return self.is_researched(color) and super().can_cure(seat, color)

    def cure(self, color: Color) -> cmd.Cure | None:
        cure = super().cure(color) if self.is_researched(color) else None
        if cure and self.role == "virologist" and color != PURPLE:
            missing = self.cure_price(self.me, color) - len(cure.cards)
            return cmd.Cure(color, (*cure.cards, *self._pairs(self.me, color)[: 2 * missing]))
        return cure

    def prices(self, holder: int) -> dict[City, float]:
        share = w.CARD_PRICE if self.view.lab else 1
        return {card: share * price for card, price in super().prices(holder).items()}

    def weighed(self, color: Color, worths: list[float]) -> list[float]:
        worths = super().weighed(color, worths)
        if self.view.lab is None:
            return worths
        shortage = w.SHORTAGE * max(0, w.LOW_SUPPLY - self.view.supply[color]) * self.future
        factors = w.CUBE_BY_COUNT[len(worths) - 1 :: -1]
        return [worth * factor + shortage for worth, factor in zip(worths, factors, strict=True)]

    def urgency(self, color: Color) -> float:
        if self.view.lab is None:
            return 1
        is_enough = self.held(color) >= self.cure_price(self.me, color) + self.cards_for_line(color)
        return is_enough * (1 if color in self.lines else w.CARD_OFF_THE_LINES)

    def station_bonus(self, site: City) -> float:
        return w.STATION * self.future if self.view.lab else 0

    def ways_of(self, seat: int) -> Distances:
        return FLIGHTS if self.view.seats[seat].role == "pilot" else self.distances

    def holder_of(self, event_card: Card) -> int | None:
        return self.me if event_card in self.hands.get(CDC, ()) else super().holder_of(event_card)

    def lifts(self, mate: int, to: City) -> Iterator[Lift]:
        yield from super().lifts(mate, to)
        seat = self.view.seats[mate]
        may_move = self.role == "field_director" and "move_teammate" not in self.view.used
        if virulent.holding_color(self.view, seat.city):
            return
        if self.role == "pilot":
            flight = FLIGHTS.first_step(seat.city, to, mate)
            yield Lift(flight, FLIGHTS.steps(seat.city)[to], seat.city)
        elif may_move and to in LINKS[seat.city] and seat.role != "pilot":
            yield Lift(lab.MoveTeammate(mate, to), 0, to)

    @cached_property
    def _discount(self) -> int:
        breakthrough = any(e.card == "sequencing_breakthrough" for e in self.view.lasting_events)
        return breakthrough + (CARDS_SAVED if self.view.lab else 0)

    def is_researched(self, color: Color) -> bool:
        line = self.lines.get(color)
        is_done = line and line.tested_by and all(spot.cube for spot in line.spots)
        return bool(is_done) or self.view.lab is None

    def _purple_cards_needed(self) -> int:
        if self.view.lab:
            return 0
        return 1 + ("worldwide_panic" in self.view.options.challenges) + self.surcharge(PURPLE)

    def _known_hands(self) -> dict[int, tuple[Card, ...]]:
        return super()._known_hands() | ({CDC: self.view.cdc.hand} if self.view.cdc else {})

    def _count(self, seat: int, color: Color) -> int:
        """Less those that the line will take, if the other hands cannot give them."""
        own = len(self.sets[seat][color])
        if self.view.lab:
            if seat == CDC:
                return 0
            own -= max(0, self.cards_for_line(color) - (self.held(color) - own))
        is_virologist = seat != CDC and self.view.seats[seat].role == "virologist"
        return own + (len(self._pairs(seat, color)) // 2 if is_virologist else 0)

    def _pairs(self, seat: int, color: Color) -> list[City]:
        """The Virologist's cards, two by two, of colors that are cured or that she has fewer of."""
        sets = self.sets[seat]
        spare = [c for c in sets if c not in self.uncured or len(sets[c]) < len(sets[color])]
        spare.sort(key=lambda other: (other in self.uncured, len(sets[other])))
        return [card for c in spare if c != color for card in sets[c][: len(sets[c]) // 2 * 2]]

    def _need(self, holder: int, color: Color) -> float:
        if self.view.lab is None:
            return super()._need(holder, color)
        price, lacking = self.cure_price(holder, color), self.fewest_lacking(color)
        leads = self.lacking(holder, color) == lacking and len(self.sets[holder][color]) <= price
        if not leads and self.held(color) > price + self.cards_for_line(color):
            return 0
        share = w.CARD_ON_A_LINE if color in self.lines else w.CARD_OFF_THE_LINES
        to_spare = self.in_play(color) - CARDS_PER_CURE
        return share * base.card_worth(lacking + 1) + base.SCARCE_CARD / max(1, to_spare)
