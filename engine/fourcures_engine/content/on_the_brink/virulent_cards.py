"""On the Brink's eight virulent cards."""

from dataclasses import dataclass

from ...core.board import CITIES, COLOR_OF, City, Color
from ...core.events import Event
from ...core.refusals import Refusal
from ...rules import infection
from ...rules.draft import Draft, effect
from ...rules.hooks import Spread
from ...rules.state import State
from .virulent import CubesBoxed, Strain, VirulentCard


@dataclass(frozen=True, slots=True)
class DiseaseRevived(Event):
    """An eradicated disease is merely cured again."""

    type = "disease_revived"
    public = ("color",)
    color: Color


@effect
def _disease_revived(game: Draft, event: DiseaseRevived) -> None:
    game.diseases = {**game.diseases, event.color: "cured"}


class ChronicEffect(VirulentCard):
    id = "chronic_effect"

    def cubes_for_card(self, state: State, city: City, count: int) -> int:
        color = COLOR_OF[city]
        return 2 if color == self.strain_in_force(state) and not state.count(city, color) else count


class ComplexMolecularStructure(VirulentCard):
    id = "complex_molecular_structure"

    def cure_price(self, state: State, color: Color, cards: int) -> int:
        return cards + (color == self.strain_in_force(state))

    def infected_cards_needed(self, state: State, color: Color, cards: int) -> int:
        return cards + (color == self.strain_in_force(state))


class GovernmentInterference(VirulentCard):
    id = "government_interference"

    def why_held(self, state: State, pawn: int) -> Refusal | None:
        strain, city = self.strain_in_force(state), state.pawns[pawn]
        if strain and state.count(city, strain) and city not in Strain.of(state).treated:
            return Refusal("held_by_government", city=city, color=strain)
        return None


class HiddenPocket(VirulentCard):
    id = "hidden_pocket"
    events = (DiseaseRevived,)

    def strike(self, game: Draft, strain: Color) -> None:
        cities = sorted(card for card in game.infection_discard if COLOR_OF.get(card) == strain)
        exposed = [city for city in cities if not infection.protector(game, city, strain)]
        if game.diseases[strain] == "eradicated" and exposed:
            game.emit(DiseaseRevived(strain))
            for city in cities:
                infection.infect(game, city, strain, 1)


class RateEffect(VirulentCard):
    id = "rate_effect"

    def cards_due(self, state: State, count: int) -> int:
        strain = self.strain_in_force(state)
        is_alive = strain is not None and state.diseases[strain] != "eradicated"
        return count + (is_alive and Strain.of(state).rate_triggered)


class SlipperySlope(VirulentCard):
    id = "slippery_slope"

    def spread(self, state: State, color: Color, spread: Spread) -> Spread:
        return spread._replace(marker_steps=2) if color == self.strain_in_force(state) else spread


class UnacceptableLoss(VirulentCard):
    id = "unacceptable_loss"
    boxes = 4

    def strike(self, game: Draft, strain: Color) -> None:
        if count := min(self.boxes, game.supply[strain]):
            game.emit(CubesBoxed(strain, count))


class UncountedPopulations(VirulentCard):
    id = "uncounted_populations"

    def strike(self, game: Draft, strain: Color) -> None:
        for city in [city for city in CITIES if game.count(city, strain) == 1]:
            infection.infect(game, city, strain, 1)


VIRULENT_CARDS = (
    *(ChronicEffect(), ComplexMolecularStructure(), GovernmentInterference(), HiddenPocket()),
    *(RateEffect(), SlipperySlope(), UnacceptableLoss(), UncountedPopulations()),
)
