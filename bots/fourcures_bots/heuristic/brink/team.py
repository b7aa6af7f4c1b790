"""The team, under On the Brink's roles and challenges."""

from collections.abc import Iterator
from dataclasses import replace

from fourcures_engine.content.on_the_brink import commands as brink
from fourcures_engine.content.on_the_brink.purple import PURPLE
from fourcures_engine.content.on_the_brink.samples import CARDS_SAVED, SAMPLES_PER_CURE
from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import City, Color
from fourcures_engine.core.pieces import Card
from fourcures_engine.core.view import View

from ..errand import Lift
from ..team import Team
from . import virulent
from . import weights as w


class BrinkTeam(Team):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.pays_for_direct_flights = self.role != "troubleshooter"
        self.purple_cities = [city for city, cubes in view.cubes.items() if PURPLE in cubes]

    def cure_price(self, seat: int, color: Color) -> int:
        discount = CARDS_SAVED * self.has_samples(seat, color)
        return super().cure_price(seat, color) - discount + self.surcharge(color)

    def surcharge(self, color: Color) -> int:
        return virulent.bears_on(self.view, "complex_molecular_structure", color)

    def has_samples(self, seat: int, color: Color) -> bool:
        return self.view.seats[seat].samples.get(color, 0) >= SAMPLES_PER_CURE

    def cure(self, color: Color) -> cmd.Cure | None:
        cure = self.purple_cure(self.me) if color == PURPLE else super().cure(color)
        return replace(cure, samples=True) if cure and self.has_samples(self.me, color) else cure

    def purple_cure(self, holder: int) -> cmd.Cure | None:
        """With a hand's cheapest cards."""
        prices, count = self.prices(holder), self.cure_price(holder, PURPLE)
        cards = sorted(prices, key=prices.__getitem__)
        needed = self._purple_cards_needed()
        infected = [card for card in cards if card in self.purple_cities][:needed]
        if len(infected) < needed or not needed <= count <= len(cards):
            return None
        others = [card for card in cards if card not in infected]
        return cmd.Cure(PURPLE, tuple([*infected, *others][:count]))

    def prices(self, holder: int) -> dict[City, float]:
        prices = super().prices(holder)
        if self.view.diseases.get(PURPLE) == "active":
            prices |= {c: prices[c] + w.PURPLE_CARD for c in self.purple_cities if c in prices}
        return prices

    def weighed(self, color: Color, worths: list[float]) -> list[float]:
        danger, bonus = virulent.danger(self.view, color), 0.0
        if color == PURPLE and self.view.diseases[PURPLE] == "active" and len(self.uncured) <= 1:
            cubes = sum(self.view.cubes[city][PURPLE] for city in self.purple_cities)
            bonus = w.LAST_PURPLE / cubes / (10 if self.uncured else 1)
        if color == PURPLE and self.view.terrorist:
            bonus += w.TERRORISTS_CUBE * self.future
        return [worth * danger + bonus for worth in worths]

    def adapted(self, command: cmd.Command) -> cmd.Command:
        moves_me = hasattr(command, "to") and getattr(command, "pawn", None) in (None, self.me)
        if moves_me and (color := virulent.holding_color(self.view, self.here)):
            return cmd.Treat(color)
        if type(command) is cmd.Drive and self.view.mobile_hospital and moves_me:
            cubes = self.view.cubes.get(command.to, {})
            named = [replace(command, color=c) for c in sorted(cubes, key=lambda c: -cubes[c])]
            return next((drive for drive in named if drive in self.view.legal), command)
        return command

    def lifts(self, mate: int, to: City) -> Iterator[Lift]:
        origin = self.view.seats[mate].city
        steps = self.distances.steps(origin)[to]
        if virulent.holding_color(self.view, origin):
            return
        if self.view.special_orders == mate:
            yield Lift(self.distances.first_step(origin, to, mate), steps)
        elif (holder := self.holder_of("special_orders")) is not None:
            orders = brink.SpecialOrders(mate, self.other(holder))
            # The orders lapse with the turn, so they are given only if the way fits into it.
            if steps + self.ways.steps(self.here)[to] < self.view.actions_left:
                yield Lift(orders, steps, cost=w.SPECIAL_ORDERS * self.future)

    def _purple_cards_needed(self) -> int:
        return 1

    def _players(self) -> list[int]:
        rival = self.view.terrorist and self.view.terrorist.seat
        return [seat for seat in super()._players() if seat != rival]

    def _on_offer(self, seat: int) -> list[Card]:
        legal = self.view.legal
        acquirable = [c.card for c in legal if type(c) is brink.AcquireCard and c.seat == seat]
        return [*super()._on_offer(seat), *acquirable]
