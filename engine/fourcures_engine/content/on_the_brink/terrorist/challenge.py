"""The Bio-Terrorist's place in the game: his turns, being seen, and what each viewer gets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from ....core import commands as cmd
from ....core import events as ev
from ....core.board import City, Color, city_cards
from ....core.brink_fields import Terrorist
from ....core.chance import shuffle
from ....core.commands import Command
from ....core.events import Event
from ....core.options import Options, Position
from ....core.pieces import (
    RoleId,
)
from ....core.view import View
from ....rules import turn
from ....rules.draft import Draft, with_item
from ....rules.hooks import Fault, Spread
from ....rules.phase import Step
from ....rules.role import Role
from ....rules.state import State
from ....rules.steps import GiveUpActions
from ..purple import PURPLE, PurpleChallenge
from . import moves
from . import whereabouts as w
from .whereabouts import Whereabouts

BIO_TERRORIST = Role(
    "bio_terrorist",
    actions=w.COMMANDS_PER_TURN,
    is_rival=True,
    rules=(
        *(moves.Drive(), moves.Fly(), moves.Wait(), moves.DrawCard(), moves.InfectLocally()),
        *(moves.InfectRemotely(), moves.Sabotage(), moves.Escape(), GiveUpActions("terrorist")),
        *(moves.Hide(), moves.Discard()),
    ),
)
_FIRST_CARDS = 2


class Hideout(Step):
    id = "hideout"
    takes_any_event_card = False

    def waits_for(self, state: State) -> tuple[int, ...]:
        return (Whereabouts.of(state).seat,)

    def go_on(self, game: Draft) -> None:
        raise AssertionError("only an answer ends this step")

    def safe_answer(self, view: View) -> Command:
        return view.legal[0]


class HisTurn(Step):
    id = "terrorist"
    takes_any_event_card = False

    def waits_for(self, state: State) -> tuple[int, ...]:
        return (state.active,) if state.actions_left else ()

    def go_on(self, game: Draft) -> None:
        turn.start_turn_after(game, Whereabouts.of(game).follows or 0)

    def safe_answer(self, view: View) -> Command:
        return cmd.EndActions()


class BioTerrorist(PurpleChallenge):
    id = "bio_terrorist"
    excludes = ("mutation",)
    seats = range(3, 6)
    roles = (BIO_TERRORIST,)
    rules = (moves.Capture(), moves.NeverSent())
    new_phases = (Hideout(), HisTurn())
    events = w.EVENTS

    def after_move(self, game: Draft) -> None:
        him, cities = Whereabouts.of(game), {game.pawns[seat] for seat in game.players}
        if game.status != "playing" or him.standing == "out":
            pass
        elif game.diseases[PURPLE] == "eradicated":
            moves.discard_hand(game)
            game.emit(w.TerroristOut(him.seat))
        elif him.city in cities:
            if him.standing != "spotted" or him.could_be != {him.city}:
                game.emit(w.TerroristSpotted(him.seat, him.city))
        elif him.city and (him.standing == "spotted" or him.could_be & cities):
            game.emit(w.TerroristNotFound(him.seat, tuple(sorted(cities))))
        super().after_move(game)

    def after_infections(self, game: Draft) -> None:
        if (him := Whereabouts.of(game)).standing != "out":
            game.emit(w.TerroristTurnStarted(him.seat, game.active, BIO_TERRORIST.actions))

    def must_discard(self, state: State) -> int | None:
        him = Whereabouts.of(state)
        return him.seat if len(him.hand) > BIO_TERRORIST.hand_limit else None

    def spread(self, state: State, color: Color, spread: Spread) -> Spread:
        return spread._replace(burns=2) if color == PURPLE else spread

    def winning_rivals(self, state: State, missing: Color | None) -> Iterable[int]:
        has_won = missing == PURPLE or state.is_on_board(PURPLE)
        return (Whereabouts.of(state).seat,) if has_won else ()

    def could_show_secret(self, state: State, seat: int, events: Sequence[Event]) -> bool:
        """A pawn's move searches a city, and putting him out shows his hand."""
        hidden = Whereabouts.of(state).standing == "hidden"
        searched = hidden and any(isinstance(event, ev.PawnMoved) for event in events)
        return searched or ev.DiseaseEradicated(PURPLE) in events

    def faults(self, options: Options) -> Iterator[Fault]:
        if (position := options.position) is None:
            if all(seat.role not in (None, BIO_TERRORIST.id) for seat in options.seats):
                yield "seats", "every role is chosen, and none is the bio_terrorist"
            return
        his = [seat for seat in position.seats if seat.role == BIO_TERRORIST.id]
        if not his:
            yield "position.seats", "one seat must have the role bio_terrorist"
        elif city_cards(his[0].hand) != his[0].hand:
            yield "position.seats", "the bio_terrorist holds only infection cards, which are cities"

    def choose_roles(self, seed: str, chosen: list[RoleId | None]) -> list[RoleId | None]:
        if BIO_TERRORIST.id in chosen:
            return chosen
        free = [str(seat) for seat, role in enumerate(chosen) if role is None]
        seat = int(shuffle(seed, free, "terrorist")[0])
        return [*chosen[:seat], BIO_TERRORIST.id, *chosen[seat + 1 :]]

    def finish_deal(self, options: Options, position: Position) -> Position:
        deck = position.infection_deck or ()
        hand = tuple(sorted(deck[:_FIRST_CARDS]))
        seats = [replace(s, hand=hand) if s.role == BIO_TERRORIST.id else s for s in position.seats]
        return replace(position, seats=tuple(seats), infection_deck=deck[_FIRST_CARDS:])

    def on_start(self, game: Draft, position: Position, dealt: bool) -> None:
        seat = game.roles.index(BIO_TERRORIST.id)
        city, hand = position.seats[seat].city, position.seats[seat].hand
        game.emit(w.TerroristSeated(seat, None if dealt else city, hand))
        if dealt:
            game.emit(ev.StepChanged(Hideout.id))
        elif position.terrorist and position.terrorist.captured_by is not None:
            game.emit(w.TerroristCaptured(position.terrorist.captured_by))
        self.after_move(game)

    def show(self, state: State, viewer: int | None, fields: dict[str, Any]) -> None:
        him = Whereabouts.of(state)
        knows = ev.sees(viewer, him.seat) or state.status != "playing"
        city = him.city if knows or him.standing == "spotted" else None
        shown = replace(
            fields["seats"][him.seat],
            city=city,
            hand=him.hand if knows else None,
            hand_size=len(him.hand),
        )
        known = tuple(card for card in him.hand if not him.left_behind[card])
        fields.update(
            seats=with_item(fields["seats"], him.seat, shown),
            terrorist=Terrorist(
                him.seat, him.standing, him.captured_by, him.follows, him.sightings, known
            ),
            terrorist_could_be=tuple(sorted(him.could_be)),
            terrorist_actions_left=him.actions_left,
        )
        if not knows:
            # Nobody saw which cards he took, so each still seems to lie in its layer.
            fields["infection_layers"] = tuple(
                tuple(sorted([*layer, *(c for c in him.hand if {*him.left_behind[c]} & {*layer})]))
                for layer in fields["infection_layers"]
            )

    def sample(self, game: Draft, view: View, rng: Random) -> None:
        seen = view.terrorist
        assert seen is not None
        his, left = view.seats[seen.seat], dict.fromkeys(seen.known_cards, tuple[City, ...]())
        deck: list[City] = []
        for layer, size in zip(view.infection_layers, view.infection_layer_sizes, strict=True):
            cards = rng.sample(layer, len(layer))
            deck += cards[:size]
            left |= dict.fromkeys(cards[size:], tuple(cards[:size]))
        game.infection_deck, game.layer_sizes = tuple(deck), view.infection_layer_sizes
        left = dict.fromkeys(his.hand or (), tuple(deck[-1:])) | left
        is_about = seen.state == "hidden" and view.step != Hideout.id
        game.change(
            Whereabouts,
            seat=seen.seat,
            city=his.city or (rng.choice(view.terrorist_could_be) if is_about else None),
            hand=tuple(sorted(left)),
            left_behind=left,
            standing=seen.state,
            captured_by=seen.captured_by,
            follows=seen.follows,
            actions_left=view.terrorist_actions_left,
            sightings=seen.sightings,
            could_be=frozenset(view.terrorist_could_be),
        )
