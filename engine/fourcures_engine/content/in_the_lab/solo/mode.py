"""The solo game's set-up, and the CDC's place in the turn."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from random import Random
from typing import Any

from ....core import commands as cmd
from ....core.board import CITIES, COLOR_OF
from ....core.chance import shuffle
from ....core.commands import Command
from ....core.lab_fields import Cdc, CdcInPosition
from ....core.options import Options, Position
from ....core.pieces import (
    HAND_LIMIT,
    SPARE_HAND,
    Card,
)
from ....core.view import View
from ....rules import turn
from ....rules.content import Challenge
from ....rules.draft import Draft, without_item
from ....rules.hooks import Fault
from ....rules.phase import Step
from ....rules.state import State
from .events import (
    CDC_STEP,
    EVENTS,
    CdcSeated,
    CdcTurnStarted,
    Retired,
    RolesRetired,
)
from .moves import RULES, cdc_discards, unused_roles

FIRST_DISCARDS = {4: 8, 5: 12, 6: 14, 7: 16}
MOST_DISCARDS_OF_A_COLOR = 6


class CdcTurn(Step):
    id = CDC_STEP
    allows_event_cards = True

    def waits_for(self, state: State) -> tuple[int, ...]:
        return (state.active,) if state.actions_left else ()

    def go_on(self, game: Draft) -> None:
        turn.start_turn_after(game, game.active)

    def safe_answer(self, view: View) -> Command:
        return cmd.EndActions()


class Solo(Challenge):
    id = "solo"
    seats = range(1, 2)
    excludes = (
        *("bio_terrorist", "special_orders"),
        *("dispatcher", "epidemiologist", "local_liaison", "researcher"),
    )
    new_phases = (CdcTurn(),)
    rules = RULES
    events = EVENTS

    def after_infections(self, game: Draft) -> None:
        game.emit(CdcTurnStarted(1))

    def after_move(self, game: Draft) -> None:
        """New Assignment may have brought a retired role back."""
        retired = Retired.of(game).roles
        if game.roles[0] in retired and game.status == "playing":
            game.emit(RolesRetired(without_item(retired, game.roles[0])))

    def must_discard(self, state: State) -> int | None:
        return 0 if len(state.hands[SPARE_HAND]) > HAND_LIMIT else None

    def set_aside(self, options: Options) -> Sequence[Card]:
        size = FIRST_DISCARDS[options.variant.epidemics]
        tries = (shuffle(options.seed, CITIES, f"discards{k}")[:size] for k in count(1))
        return next(
            cards
            for cards in tries
            if max(Counter(map(COLOR_OF.get, cards)).values()) <= MOST_DISCARDS_OF_A_COLOR
        )

    def has_spare_hand(self) -> bool:
        return True

    def faults(self, options: Options) -> Iterator[Fault]:
        position = options.position
        if position and position.cdc and position.seats[0].role in position.cdc.retired_roles:
            yield "position.cdc.retired_roles", "the seat's own role cannot be retired"

    def cards_named(self, position: Position) -> Iterable[Card]:
        return position.cdc.hand if position.cdc else ()

    def on_start(self, game: Draft, position: Position, dealt: bool) -> None:
        given = position.cdc or CdcInPosition()
        game.emit(CdcSeated(tuple(sorted(given.hand))))
        if given.retired_roles:
            game.emit(RolesRetired(tuple(sorted(set(given.retired_roles)))))

    def show(self, state: State, viewer: int | None, fields: dict[str, Any]) -> None:
        fields["cdc"] = Cdc(state.hands[SPARE_HAND], Retired.of(state).roles)
        fields["unused_roles"] = unused_roles(state)
        discards = state.phase == "discard" and cdc_discards(state)
        fields["cdc_decides"] = discards or state.phase == CDC_STEP

    def sample(self, game: Draft, view: View, rng: Random) -> None:
        assert view.cdc is not None
        game.hands, game.known = (*game.hands, view.cdc.hand), (*game.known, ())
        game.change(Retired, roles=view.cdc.retired_roles)

    def cards_in_sight(self, view: View) -> Iterable[Card]:
        return view.cdc.hand if view.cdc else ()
