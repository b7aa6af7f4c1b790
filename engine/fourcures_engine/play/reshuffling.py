"""Dealing anew what nobody has seen, so that a fork does not replay draws that people know."""

from dataclasses import dataclass, field, replace

from ..core.chance import shuffle
from ..core.events import Event
from ..core.pieces import EPIDEMIC, EVERYTHING, Card, InfectionCard
from ..core.refusals import Refusal
from ..core.reveals import REVEAL
from ..rules.draft import Draft, cut, effect
from ..rules.state import State
from .decide import Outcome
from .position import shuffled_in
from .sampling import cards_seen
from .viewing import view


@dataclass(frozen=True, slots=True)
class Reshuffled(Event):
    """The unseen cards were dealt anew, as far as piles and layers allow. A seed draws on."""

    type = "reshuffled"
    seed: str = field(repr=False)
    player_deck: tuple[Card, ...] = field(repr=False)
    infection_deck: tuple[InfectionCard, ...] = field(repr=False)


@effect
def _reshuffled(game: Draft, event: Reshuffled) -> None:
    game.seed, game.manual = event.seed, False
    game.variant = replace(game.variant, draws="seeded")
    game.player_deck, game.infection_deck = event.player_deck, event.infection_deck


def reshuffled(state: State, seed: str) -> Outcome:
    """Raises `Refusal`."""
    if state.status != "playing":
        raise Refusal("game_over")
    if state.phase == REVEAL:
        raise Refusal("card_awaited")
    game = Draft(state)
    for reshuffle in state.rules.hooks.reshuffle:
        reshuffle(game, seed)
    layers = enumerate(cut(state.infection_deck, state.layer_sizes), 1)
    infections = [card for n, layer in layers for card in shuffle(seed, layer, f"layer{n}")]
    game.emit(Reshuffled(seed, _player_deck(state, seed), tuple(infections)))
    return Outcome(game.events, game.freeze())


def _player_deck(state: State, seed: str) -> tuple[Card, ...]:
    """Which of the pool's event cards are in it was unseen too."""
    seen, pool = view(state, EVERYTHING), set(state.variant.event_cards)
    cards = [card for card in state.player_deck if card != EPIDEMIC]
    if state.variant.event_count != len(pool):
        events = shuffle(seed, pool - cards_seen(state, seen), "events")
        cards = [*(card for card in cards if card not in pool), *events][: len(cards)]
    piles = [(pile.size - pile.epidemics, pile.epidemics) for pile in seen.player_piles]
    return shuffled_in(shuffle(seed, cards, "players"), piles, seed)
