"""A view as text. It speaks in ids and seat numbers, which is what a command has to name."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ...messages import catalog
from ...messages.printable import one_line
from ...messages.wording import display_name
from ..board import COLOR_OF
from ..pieces import LOSING_OUTBREAK
from .choices import choice_lines, spelled

if TYPE_CHECKING:
    from ..commands import Command
    from ..view import View

_LARGEST_LAYER_LISTED = 12


def view_text(
    view: "View", language: str, names: Sequence[str | None], news: Sequence[str] = ()
) -> str:
    """`news` is what has happened since the seat's last decision."""
    told = [catalog(language)["text_view"]["news"], *(f"  {one_line(line)}" for line in news)]
    return "\n".join([*(told if news else ()), *_Writer(view, language, names).lines()]) + "\n"


def awaited_text(view: "View", language: str = "en") -> str:
    """Which card to turn up."""
    awaited, words = view.reveal, catalog(language)
    assert awaited is not None
    seat = words["text_view"]["seat_name"].format(seat=awaited.seat)
    seat += f" ({display_name(view.seats[awaited.seat].role, language)})"
    return words["reveals"][awaited.purpose].format(
        seat=seat, number=awaited.number, count=awaited.count
    )


def command_text(command: "Command") -> str:
    given = [name for name in command._json if name != "type"]
    return " ".join([command.type, *(f"{n}={spelled(getattr(command, n))}" for n in given)])


def effects_in_force(view: "View") -> list[str]:
    briefly = {
        "one_quiet_night": view.quiet_night,
        "mobile_hospital": view.mobile_hospital,
        "special_orders": view.special_orders is not None,
    }
    return [lasting.card for lasting in view.lasting_events] + [c for c in briefly if briefly[c]]


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items)) or "-"


def _counts(cubes: Mapping[str, int]) -> str:
    return _listed(f"{count} {color}" for color, count in cubes.items())


def _by_color(cards: Iterable[str]) -> str:
    groups = defaultdict(list)
    for card in cards:
        groups[COLOR_OF.get(card, "")].append(card)
    parts = [f"{color}: " * bool(color) + _listed(group) for color, group in sorted(groups.items())]
    return "; ".join(parts) or "-"


class _Writer:
    def __init__(self, view: "View", language: str, names: Sequence[str | None]) -> None:
        self._view, self._words = view, catalog(language)["text_view"]
        self._language, self._names = language, names

    def _say(self, key: str, /, **values: Any) -> str:
        return self._words[key].format(**values)

    def _called(self, seat: int) -> str:
        name = self._names[seat]
        return f"{seat} {json.dumps(one_line(name), ensure_ascii=False)}" if name else str(seat)

    def lines(self) -> Iterator[str]:
        view = self._view
        if twists := [*view.options.challenges, *{view.options.mode} - {"standard"}]:
            yield self._say("challenges", challenges=_listed(twists))
        if view.status == "lobby":
            yield self._say("lobby")
            for number, name in enumerate(self._names):
                yield from [self._say("seat_name", seat=self._called(number))] if name else ()
            return
        yield from self._turn()
        yield from self._seats()
        yield from self._board()
        yield from self._decks()
        yield from self._in_force()
        yield from self._lab()
        if view.legal:
            yield self._say("commands")
            yield from (f"  {line}" for line in choice_lines(view.legal, self._words))

    def _turn(self) -> Iterator[str]:
        view = self._view
        if view.status == "playing":
            yield self._say("turn", turn=view.turn, active=view.active, count=view.actions_left)
            yield self._say("waiting", phase=view.phase, seats=_listed(view.waiting_for))
        else:
            result = " ".join(filter(None, [view.status, view.loss and f"({view.loss})"]))
            yield self._say("over", result=result, seats=_listed(view.winners or ()))
        if view.reveal:
            yield awaited_text(view, self._language)
        if view.proposal:
            asked = command_text(view.proposal.command)
            yield self._say("proposal", seat=view.proposal.seat, command=asked)
        for signal in view.signals:
            about = [signal.kind, signal.color, signal.teammate, signal.city, signal.card]
            steps = "; ".join(map(command_text, signal.steps or ())) or None
            said = " ".join(str(word) for word in (*about, steps) if word is not None)
            yield self._say("signal", seat=signal.seat, signal=said)

    def _seats(self) -> Iterator[str]:
        view = self._view
        for number, seat in enumerate(view.seats):
            hand = _by_color(seat.known if seat.hand is None else seat.hand)
            if seat.hand is None:
                hand = self._say("hidden_hand", count=seat.hand_size, cards=hand)
            who = "your_seat" if number == view.you else "seat"
            called = self._called(number)
            yield self._say(who, seat=called, role=seat.role, city=seat.city or "?", cards=hand)
            if seat.stored:
                yield "  " + self._say("stored", card=seat.stored)
            if seat.samples:
                yield "  " + self._say("samples", cubes=_counts(seat.samples))
        if view.cdc:
            yield self._say("cdc", cards=_by_color(view.cdc.hand))
        if view.terrorist:
            cities = _listed(view.terrorist_could_be) if len(view.terrorist_could_be) < 25 else "?"
            yield self._say("terrorist", state=view.terrorist.state, cities=cities)

    def _board(self) -> Iterator[str]:
        view = self._view
        for color, disease in view.diseases.items():
            cubes = sorted((-h[color], city) for city, h in view.cubes.items() if color in h)
            cities = _listed(f"{city} {-count}" for count, city in cubes)
            yield self._say(
                "disease", color=color, state=disease, count=view.supply[color], cities=cities
            )
        yield self._say("stations", cities=_listed(view.stations))
        yield self._say(
            "tracks",
            outbreaks=view.outbreaks,
            losing=LOSING_OUTBREAK,
            drawn=view.epidemics_drawn,
            epidemics=view.options.epidemics,
            rate=view.infection_rate,
        )

    def _decks(self) -> Iterator[str]:
        view = self._view
        piles = _listed(f"{pile.size}/{pile.epidemics}" for pile in view.player_piles)
        yield self._say("player_deck", count=view.player_deck_size, piles=piles)
        yield self._say("player_discard", cards=_by_color(view.player_discard))
        layers = [
            f"[{_listed(layer) if len(layer) <= _LARGEST_LAYER_LISTED else len(layer)}]"
            for layer in view.infection_layers
        ]
        yield self._say("infection_deck", layers=" ".join(layers) or "-")
        discard = view.infection_discard
        yield self._say("infection_discard", cards=_listed(discard))

    def _in_force(self) -> Iterator[str]:
        view = self._view
        orders = {"special_orders": f"special_orders {view.special_orders}"}
        if effects := [orders.get(card, card) for card in effects_in_force(view)]:
            yield self._say("in_force", cards=_listed(effects))
        if view.virulent and view.virulent.strain:
            yield self._say(
                "strain", color=view.virulent.strain, cards=_listed(view.virulent.drawn)
            )

    def _lab(self) -> Iterator[str]:
        if (lab := self._view.lab) is None:
            return
        dishes = "; ".join(f"{dish}: {_counts(cubes)}" for dish, cubes in lab.dishes.items())
        yield self._say("dishes", dishes=dishes)
        for number, line in enumerate(lab.lines):
            if line:
                yield self._say(
                    "line",
                    line=number,
                    card=line.sequence,
                    color=line.color or "-",
                    tested=line.tested_by or "-",
                    spots=_listed(spot.spot for spot in line.spots if spot.cube is None),
                )
        if lab.shown:
            yield self._say("sequence_shown", card=lab.shown)
