"""From a seat's view to its observation."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourcures_engine.core.view import View

from . import names
from .actions import series_of
from .layout import GREATEST, OBSERVATION, PILES
from .names import CARDS, CITIES, COLORS, EVENT_CARDS, INFECTION_CARDS, Names

_OFFERS = ("take_card", "acquire_card")


def observation_of(view: View, chosen: Sequence[int] = ()) -> NDArray[np.uint8]:
    """`chosen` is the start of the series of the command that the seat has begun."""
    if view.you is None or view.status not in ("playing", "won", "lost"):
        raise ValueError("an observation needs a seat's view of a game that has been dealt")
    observation = np.zeros(OBSERVATION.itemsize, np.uint8)
    seen = observation.view(OBSERVATION)[0]
    places = [(seat - view.you) % len(view.seats) for seat in range(len(view.seats))]
    if view.proposal:
        chosen = series_of(view.proposal.command, view.you, len(places))[:-1]
    for place, action in enumerate(chosen, 1):
        seen["chosen"][action] = place
    for write in (_options, _turn, _seats, _board, _decks, _brink, _talk, _terrorist, _lab):
        write(seen, view, places)
    # Only a contrived position has more of anything.
    np.minimum(observation, GREATEST, out=observation)
    return observation


def _flag(field: Any, known: Names, present: Iterable[str | None]) -> None:
    for name in present:
        if name is not None:
            field[known[name]] = 1


def _flag_seats(field: Any, places: list[int], seats: Iterable[int | None]) -> None:
    for seat in seats:
        if seat is not None:
            field[places[seat]] = 1


def _count(field: Any, counts: Mapping[str, int]) -> None:
    for color, count in counts.items():
        field[COLORS[color]] = count


def _options(seen: Any, view: View, places: list[int]) -> None:
    options = view.options
    seen["seats"], seen["you"], seen["epidemics"] = len(places), view.you, options.epidemics
    mode = None if options.mode == "standard" else options.mode
    _flag(seen["rule_sets"], names.RULE_SETS, (*options.expansions, *options.challenges, mode))
    _flag(seen["event_pool"], EVENT_CARDS, options.event_cards)
    seen["event_count"] = options.spelled_out().event_count


def _turn(seen: Any, view: View, places: list[int]) -> None:
    seen["won"], seen["lost"] = view.status == "won", view.status == "lost"
    seen["turn"], seen["actions_left"] = view.turn, view.actions_left
    _flag(seen["step"], names.STEPS, [view.step])
    _flag(seen["phase"], names.PHASES, [view.phase])
    _flag(seen["used"], names.POWERS, names.POWERS.keys() & view.used)
    _flag_seats(seen["active"], places, [view.active])
    for field in ("waiting_for", "passed", "passed_for_turn"):
        _flag_seats(seen[field], places, getattr(view, field))


def _seats(seen: Any, view: View, places: list[int]) -> None:
    for seat, place in zip(view.seats, places, strict=True):
        _flag(seen["roles"][place], names.ROLES, [seat.role])
        _flag(seen["pawns"][place], CITIES, [seat.city])
        _flag(seen["hands"][place], CARDS, seat.hand or seat.known)
        _flag(seen["known"], CARDS, seat.known)
        _flag(seen["stored"], EVENT_CARDS, [seat.stored])
        _count(seen["samples"], seat.samples)
        seen["hand_sizes"][place], seen["hand_open"][place] = seat.hand_size, seat.hand_open
    offers: list[Any] = [command for command in view.legal if command.type in _OFFERS]
    for offer in offers:
        seen["hands"][places[offer.seat], CARDS[offer.card]] = 1


def _board(seen: Any, view: View, places: list[int]) -> None:
    for city, here in view.cubes.items():
        _count(seen["cubes"][:, CITIES[city]], here)
    _flag(seen["stations"], CITIES, view.stations)
    _count(seen["supply"], view.supply)
    _count(seen["cured"], {c: disease != "active" for c, disease in view.diseases.items()})
    _count(seen["eradicated"], {c: state == "eradicated" for c, state in view.diseases.items()})
    seen["outbreaks"] = view.outbreaks


def _decks(seen: Any, view: View, places: list[int]) -> None:
    for field in (
        *("player_deck_size", "epidemics_drawn", "epidemics_pending"),
        *("infection_rate", "infections_drawn", "quiet_night"),
    ):
        seen[field] = getattr(view, field)
    for place, pile in enumerate(view.player_piles[:PILES]):
        seen["pile_sizes"][place], seen["pile_epidemics"][place] = pile.size, pile.epidemics
    mutations = names.MUTATION_EVENTS.keys() & view.player_discard
    _flag(seen["player_discard"], CARDS, set(view.player_discard) - mutations)
    _flag(seen["mutations_resolved"], names.MUTATION_EVENTS, mutations)
    _flag(seen["mutations_pending"], names.MUTATION_EVENTS, view.mutations_pending)
    _flag(seen["spent_events"], EVENT_CARDS, view.spent_events)
    discard = view.infection_discard
    _flag(seen["infection_discard"], INFECTION_CARDS, discard)
    depth, layers = 1, view.infection_layers
    for layer, size in zip(layers, view.infection_layer_sizes, strict=True):
        cards = [INFECTION_CARDS[card] for card in layer]
        seen["infection_depth"][cards], seen["infection_layer_size"][cards] = depth, size
        depth += size


def _brink(seen: Any, view: View, places: list[int]) -> None:
    seen["was_generalist"], seen["mobile_hospital"] = view.was_generalist, view.mobile_hospital
    _flag_seats(seen["special_orders"], places, [view.special_orders])
    _flag(seen["just_cured"], COLORS, [view.just_cured])
    for lasting in view.lasting_events:
        place = names.LASTING_EVENTS[lasting.card]
        seen["lasting_events"][place] = 1 + lasting.stored
        _flag_seats(seen["lasting_until"][place], places, [lasting.seat])
    if virulent := view.virulent:
        _flag(seen["strain"], COLORS, [virulent.strain])
        _flag(seen["virulent_cards"], names.VIRULENT_CARDS, virulent.drawn)
        if virulent.drawn and view.step == "before_intensify":
            seen["virulent_cards"][names.VIRULENT_CARDS[virulent.drawn[-1]]] = 2
        _flag(seen["strain_treated"], CITIES, virulent.treated)
        seen["strain_cubes_removed"] = virulent.cubes_removed
        seen["rate_triggered"] = virulent.rate_triggered


def _talk(seen: Any, view: View, places: list[int]) -> None:
    _flag_seats(seen["proposer"], places, [view.proposal.seat if view.proposal else None])
    _flag_seats(seen["declined"], places, [each.teammate for each in view.declined_this_turn])
    for signal in view.signals:
        if signal.color:
            _flag(seen["collecting"][places[signal.seat]], COLORS, [signal.color])
        elif signal.city:
            asked, city = seen[f"asked_to_{signal.kind}"], CITIES[signal.city]
            asked[city] = max(asked[city], 1 + (signal.teammate == view.you))


def _terrorist(seen: Any, view: View, places: list[int]) -> None:
    if him := view.terrorist:
        _flag(seen["terrorist_state"], names.TERRORIST_STATES, [him.state])
        _flag(seen["terrorist_could_be"], CITIES, view.terrorist_could_be)
        _flag(seen["hands"][places[him.seat]], CARDS, him.known_cards)
        _flag_seats(seen["terrorist_captor"], places, [him.captured_by])
        _flag_seats(seen["terrorist_follows"], places, [him.follows])
        seen["terrorist_actions_left"] = view.terrorist_actions_left


def _lab(seen: Any, view: View, places: list[int]) -> None:
    if cdc := view.cdc:
        _flag(seen["cdc_hand"], CARDS, cdc.hand)
        _flag(seen["retired_roles"], names.ROLES, cdc.retired_roles)
        seen["cdc_acts"], seen["cdc_decides"] = view.acting_step == "cdc", view.cdc_decides
    if not (lab := view.lab):
        return
    for dish, cubes in lab.dishes.items():
        _count(seen["dishes"][names.DISHES[dish]], cubes)
    seen["sequence_deck_size"] = lab.deck_size
    _flag(seen["sequence_discard"], names.SEQUENCE_CARDS, lab.discard)
    _flag(seen["sequence_shown"], names.SEQUENCE_CARDS, [lab.shown])
    _flag(seen["colors_seen"], COLORS, lab.colors_seen)
    for number, line in enumerate(lab.lines):
        if line is None:
            continue
        _flag(seen["line_sequences"][number], names.SEQUENCE_CARDS, [line.sequence])
        _flag(seen["line_colors"][number], COLORS, [line.color])
        seen["line_tested"][number] = line.tested_by is not None
        for card in filter(None, (line.characterized_by, line.tested_by)):
            seen["line_cards"][CITIES[card]] = 1 + number
        for spot in line.spots:
            if spot.cube:
                seen["line_cubes"][number, COLORS[spot.cube]] += 1
            else:
                seen["line_empty_spots"][number, names.SPOTS[spot.spot]] += 1
