"""The Virulent Strain challenge. Its cards are content of their own, so that sets can add some."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, ClassVar, Self

from ...core import events as ev
from ...core.board import COLOR_OF, City, Color
from ...core.brink_fields import VIRULENT_CARD, Virulent, VirulentCardId, VirulentInPosition
from ...core.chance import shuffle
from ...core.events import Event
from ...core.options import Options, Position
from ...core.pieces import (
    EPIDEMIC,
    InfectionCard,
)
from ...core.view import View
from ...play.faults import repeated
from ...rules.content import Challenge, Content
from ...rules.draft import Draft, effect, without_item
from ...rules.draws import top_card
from ...rules.hooks import Fault
from ...rules.rulebook import rulebook
from ...rules.state import Part, State


@dataclass(frozen=True)
class Strain(Part):
    color: Color | None = None
    drawn: tuple[VirulentCardId, ...] = ()
    deck: tuple[VirulentCardId, ...] = field(default=(), repr=False)
    treated: tuple[City, ...] = ()
    cubes_removed: int = 0
    rate_triggered: bool = False

    def in_next_turn(self) -> Self:
        return replace(self, treated=(), rate_triggered=False)


@dataclass(frozen=True, slots=True)
class VirulentCardsLaid(Event):
    """The virulent cards were shuffled. `drawn` are those that a position has resolved."""

    type = "virulent_cards_laid"
    public = ("drawn",)
    drawn: tuple[VirulentCardId, ...]
    deck: tuple[VirulentCardId, ...] = field(repr=False)


@effect
def _laid(game: Draft, event: VirulentCardsLaid) -> None:
    game.change(Strain, drawn=event.drawn, deck=event.deck)


@dataclass(frozen=True, slots=True)
class VirulentCardShown(Event):
    """The epidemic that now strikes is this card."""

    type = "virulent_card_shown"
    public = ("card",)
    card: VirulentCardId


@effect
def _shown(game: Draft, event: VirulentCardShown) -> None:
    strain = Strain.of(game)
    game.change(
        Strain, drawn=(*strain.drawn, event.card), deck=without_item(strain.deck, event.card)
    )


@dataclass(frozen=True, slots=True)
class StrainFixed(Event):
    """This color is the strain for the rest of the game."""

    type = "strain_fixed"
    public = ("color",)
    color: Color


@effect
def _fixed(game: Draft, event: StrainFixed) -> None:
    game.change(Strain, color=event.color)


@dataclass(frozen=True, slots=True)
class StrainTreated(Event):
    """The strain was treated in a city this turn."""

    type = "strain_treated"
    public = ("city",)
    city: City


@effect
def _treated(game: Draft, event: StrainTreated) -> None:
    game.change(Strain, treated=tuple(sorted({*Strain.of(game).treated, event.city})))


@dataclass(frozen=True, slots=True)
class StrainCardTurned(Event):
    """This infection step has turned a card of the strain."""

    type = "strain_card_turned"


@effect
def _turned(game: Draft, event: StrainCardTurned) -> None:
    game.change(Strain, rate_triggered=True)


@dataclass(frozen=True, slots=True)
class CubesBoxed(Event):
    """Cubes of the strain left the supply for good."""

    type = "cubes_boxed"
    public = ("color", "count")
    color: Color
    count: ev.Count


@effect
def _boxed(game: Draft, event: CubesBoxed) -> None:
    game.add_to_supply(event.color, -event.count)
    game.change(Strain, cubes_removed=Strain.of(game).cubes_removed + event.count)


class VirulentCard(Content):
    id: ClassVar[str]
    only_with = "virulent_strain"
    boxes: ClassVar[int] = 0
    """The most cubes that it takes out of the game."""

    def __init__(self) -> None:
        self.words = {VIRULENT_CARD: (self.id,)}

    def strike(self, game: Draft, strain: Color) -> None:
        """Its immediate effect."""

    def before_intensify(self, game: Draft) -> None:
        strain = Strain.of(game)
        if strain.color and strain.drawn[-1:] == (self.id,):
            self.strike(game, strain.color)

    @classmethod
    def strain_in_force(cls, state: State) -> Color | None:
        """The strain, once this card's own epidemic is over."""
        strain = Strain.of(state)
        over = strain.drawn[:-1] if state.step == "before_intensify" else strain.drawn
        return strain.color if cls.id in over else None


class VirulentStrain(Challenge):
    id = "virulent_strain"
    events = (
        *(VirulentCardsLaid, VirulentCardShown, StrainFixed),
        *(StrainTreated, StrainCardTurned, CubesBoxed),
    )

    def before_epidemic(self, game: Draft) -> None:
        game.emit(VirulentCardShown(top_card(game, Strain.of(game).deck, "virulent")))

    def after_epidemic_infection(self, game: Draft) -> None:
        if Strain.of(game).color is None:
            colors = [d.id for d in game.rules.diseases.values() if d.can_be_virulent]
            counts = {c: sum(here.get(c, 0) for here in game.cubes.values()) for c in colors}
            tied = [color for color in colors if counts[color] == max(counts.values())]
            game.emit(StrainFixed(shuffle(game.seed, tied, "strain")[0]))

    def on_treatment(self, game: Draft, city: City, color: Color) -> None:
        if color == Strain.of(game).color:
            game.emit(StrainTreated(city))

    def on_infection_card(self, game: Draft, card: InfectionCard) -> None:
        strain = Strain.of(game)
        if COLOR_OF.get(card, "purple") == strain.color and not strain.rate_triggered:
            game.emit(StrainCardTurned())

    def faults(self, options: Options) -> Iterator[Fault]:
        if (position := options.position) is None:
            return
        given, book = position.virulent or VirulentInPosition(), rulebook(options.variant)
        path = "position.virulent"
        for card in repeated([*given.drawn, *given.deck]):
            yield path, f"{card} is there twice"
        if len(given.drawn) > position.epidemics_drawn:
            yield path, "drawn holds more cards than epidemics_drawn says were drawn"
        if given.strain is None and (given.drawn or given.treated or given.cubes_removed):
            yield path, "drawn, treated and cubes_removed need a strain"
        if given.strain and not book.diseases[given.strain].can_be_virulent:
            yield path, f"{given.strain} cannot be the strain in this game"
        to_come = (position.player_deck or ()).count(EPIDEMIC) + (position.epidemics_left or 0)
        if to_come + len(given.drawn) > len(book.words(VIRULENT_CARD)):
            yield (
                "position.player_deck",
                "it holds more epidemics than there are virulent cards left",
            )

    def cubes_named(self, position: Position) -> Iterable[Mapping[Color, int]]:
        given = position.virulent
        return [{given.strain: given.cubes_removed}] if given and given.strain else []

    def on_start(self, game: Draft, position: Position, dealt: bool) -> None:
        given = position.virulent or VirulentInPosition()
        rest = set(game.rules.words(VIRULENT_CARD)).difference(given.drawn, given.deck)
        game.emit(VirulentCardsLaid(given.drawn, given.deck + shuffle(game.seed, rest, "virulent")))
        if given.strain:
            game.emit(StrainFixed(given.strain))
            for city in given.treated:
                game.emit(StrainTreated(city))
            if given.cubes_removed:
                game.emit(CubesBoxed(given.strain, given.cubes_removed))

    def reshuffle(self, game: Draft, seed: str) -> None:
        strain = Strain.of(game)
        game.emit(VirulentCardsLaid(strain.drawn, shuffle(seed, strain.deck, "virulent")))

    def show(self, state: State, viewer: int | None, fields: dict[str, Any]) -> None:
        s = Strain.of(state)
        # A step with actions of its own, as the CDC's is, follows the infections within the turn.
        triggered = s.rate_triggered and state.acting_step == "actions"
        fields["virulent"] = Virulent(s.color, s.drawn, s.treated, s.cubes_removed, triggered)

    def sample(self, game: Draft, view: View, rng: Random) -> None:
        seen = view.virulent
        assert seen is not None
        rest = [card for card in game.rules.words(VIRULENT_CARD) if card not in seen.drawn]
        game.change(
            Strain,
            color=seen.strain,
            drawn=seen.drawn,
            deck=tuple(rng.sample(rest, len(rest))),
            treated=seen.treated,
            cubes_removed=seen.cubes_removed,
            rate_triggered=seen.rate_triggered,
        )
