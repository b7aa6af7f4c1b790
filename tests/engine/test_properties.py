"""What holds in every game."""

import json
from collections import Counter
from dataclasses import FrozenInstanceError, replace
from random import Random

import pytest
from hypothesis import given

from fourcures_engine.content.base.contents import BASE_EVENT_CARDS
from fourcures_engine.core import commands as cmd
from fourcures_engine.core import events as ev
from fourcures_engine.core.board import CITIES, COLORS
from fourcures_engine.core.pieces import EPIDEMIC
from fourcures_engine.core.refusals import Refusal
from fourcures_engine.play.decide import advance, decide
from fourcures_engine.play.evolve import evolve
from fourcures_engine.play.legal import legal
from fourcures_engine.play.sampling import sample
from fourcures_engine.play.viewing import view
from fourcures_engine.rules.draft import Draft
from fourcures_engine.wire.commands import command_from_json, command_to_json
from fourcures_engine.wire.events import event_to_json
from fourcures_engine.wire.views import view_from_json, view_to_json
from tests.support.pinned import COMMAND_FIELDS
from tests.support.playouts import playout, quickly, random_move, seeds


def viewers(state):
    return [None, *range(len(state.roles))]


@quickly(60)
@given(seeds)
def test_cubes_and_cards_are_conserved(seed):
    removed, epidemics = [], None
    for state, events in playout(seed):
        for color in COLORS:
            counts = [here[color] for here in state.cubes.values() if color in here]
            assert sum(counts) + state.supply[color] == 24
            assert all(1 <= count <= 3 for count in counts)
            assert state.supply[color] >= 0
            assert state.diseases[color] != "eradicated" or not counts
        held = [*sum(state.hands, ()), *filter(None, state.stored)]
        cards = Counter([*held, *state.player_deck, *state.player_discard, *state.spent_events])
        to_come = cards.pop(EPIDEMIC, 0) + state.epidemics_pending
        assert cards == Counter(CITIES + BASE_EVENT_CARDS)
        epidemics = epidemics or to_come + state.epidemics_drawn
        assert to_come + state.epidemics_drawn == epidemics == state.variant.epidemics
        removed += [event.city for event in events if isinstance(event, ev.InfectionCardRemoved)]
        assert sorted([*state.infection_deck, *state.infection_discard, *removed]) == list(CITIES)
        assert sum(state.pile_sizes) == len(state.player_deck)
        assert sum(state.layer_sizes) == len(state.infection_deck)
        assert len(state.stations) <= 6


@quickly(40)
@given(seeds)
def test_replaying_the_events_gives_the_same_state(seed):
    replayed = None
    for state, events in playout(seed):
        for event in events:
            replayed = evolve(replayed, event)
        assert replayed == state


@quickly(60)
@given(seeds)
def test_somebody_can_always_move(seed):
    for state, _ in playout(seed):
        assert bool(state.waiting_for) == (state.status == "playing") == (state.phase is not None)
        assert all(legal(state, seat) for seat in state.waiting_for)
        if state.status != "playing":
            assert not any(legal(state, seat) for seat in range(len(state.roles)))


@quickly(12)
@given(seeds)
def test_every_listed_command_is_accepted_as_it_is_and_listed_once(seed):
    rng = Random(seed)
    for state, _ in playout(seed):
        for seat in range(len(state.roles)):
            listed = legal(state, seat)
            assert len(set(listed)) == len(listed)
            one_of_each = {command.type: command for command in listed}.values()
            for command in [*one_of_each, *rng.sample(listed, min(len(listed), 5))]:
                sent = command_from_json(command_to_json(command))
                assert decide(state, seat, sent)[0] == ev.MoveMade(seat, command)


def any_command(rng, state, seat):
    """A well-formed command, often one field away from a legal one."""
    hand = sum(state.hands, ()) + state.player_discard[-2:] or CITIES
    city = rng.choice([*state.pawns, *state.stations, rng.choice(CITIES)])
    other = rng.choice([n for n in range(len(state.roles) + 1) if n != seat])
    values = {
        **dict.fromkeys(("to", "city"), city),
        **dict.fromkeys(("pawn", "seat", "holder"), other),
        "replace": rng.choice([None, city]),
        "card": rng.choice(hand),
        "color": rng.choice(COLORS),
        "cards": rng.choices(hand, k=rng.randint(3, 6)),
        "order": rng.sample(CITIES, 6),
        "until": None,
    }
    listed = legal(state, rng.choice([seat, state.active]))
    if listed and rng.random() < 0.6:
        command = rng.choice(list({c.type: c for c in listed}.values()))
        names = COMMAND_FIELDS[command.type].replace("?", "").split()
        names = rng.sample(names, min(len(names), 1))
        return replace(command, **{name: values[name] for name in names})
    kind = rng.choice([k for k in cmd.COMMAND_TYPES.values() if k.type in COMMAND_FIELDS])
    names = COMMAND_FIELDS[kind.type].split()
    wanted = [name.rstrip("?") for name in names if "?" not in name or rng.random() < 0.3]
    return kind(**{name: values[name] for name in wanted})


def without_defaults(command, seat):
    name = "pawn" if isinstance(command, cmd.Travel) else "holder"
    return replace(command, **{name: None}) if getattr(command, name, None) == seat else command


def verdict(state, seat, command):
    try:
        decide(state, seat, command)
    except Refusal as refusal:
        return str(refusal)
    return None


@quickly(30)
@given(seeds)
def test_other_commands_are_refused_in_words_that_depend_only_on_the_view(seed):
    rng = Random(seed)
    for state, _ in playout(seed):
        seat = rng.choice([*state.waiting_for, rng.randrange(len(state.roles))])
        twin = sample(view(state, seat), rng)
        for _ in range(6):
            command = any_command(rng, state, seat)
            refusal = verdict(state, seat, command)
            assert (refusal is None) == (without_defaults(command, seat) in legal(state, seat))
            assert refusal == verdict(twin, seat, command)


@quickly(30)
@given(seeds)
def test_the_three_unlisted_commands_are_accepted(seed):
    for state, _ in playout(seed):
        for seat in state.waiting_for:
            assert (verdict(state, seat, cmd.ShowHand()) is None) != state.hand_open[seat]
            may_pass = cmd.Pass() in legal(state, seat)
            assert (verdict(state, seat, cmd.Pass("turn_end")) is None) == may_pass
            if state.phase == "forecast":
                assert verdict(state, seat, cmd.Arrange(view(state, seat).forecast[::-1])) is None


def reshuffled(state, rng):
    """The same game with another seed, and another order inside each pile and layer."""
    twin = Draft(state)
    twin.seed = "another"
    for deck, sizes in (("player_deck", state.pile_sizes), ("infection_deck", state.layer_sizes)):
        cards, shuffled = list(getattr(state, deck)), []
        for size in sizes:
            shuffled += rng.sample(cards[:size], size)
            del cards[:size]
        setattr(twin, deck, tuple(shuffled))
    return twin.freeze()


@quickly(25)
@given(seeds)
def test_views_and_events_do_not_change_when_only_secret_order_does(seed):
    rng = Random(seed)
    reveals = (ev.CardsDrawn, ev.InfectionCardDrawn, ev.EpidemicStruck, ev.ForecastShown)
    for state, past in playout(seed):
        twin, viewer = reshuffled(state, rng), rng.choice(viewers(state))
        assert view(twin, viewer) == view(state, viewer)
        for event in past:
            secret = {
                name: "another" if name == "seed" else getattr(event, name)[::-1]
                for name in ("seed", "player_deck", "infection_deck")
                if isinstance(event, ev.GameStarted)
            } | ({"order": event.order[::-1]} if isinstance(event, ev.Intensified) else {})
            assert event_to_json(replace(event, **secret), viewer) == event_to_json(event, viewer)
        if state.status == "playing":
            move = random_move(rng, state)
            for ours, theirs in zip(decide(state, *move), decide(twin, *move), strict=False):
                if isinstance(ours, reveals):
                    break
                assert event_to_json(ours, viewer) == event_to_json(theirs, viewer)


@quickly(30)
@given(seeds)
def test_a_private_hand_is_blank_in_others_views_and_events(seed):
    for state, events in playout(seed):
        for viewer in viewers(state):
            hidden = [not state.hand_open[n] and n != viewer for n in range(len(state.roles))]
            assert [seat.hand is None for seat in view(state, viewer).seats] == hidden
            for event in (event_to_json(event, viewer) for event in events):
                if event["type"] == "game_started":
                    assert [seat["hand"] is None for seat in event["seats"]] == hidden
                if event["type"] == "cards_drawn":
                    assert (event["cards"] is None) == hidden[event["seat"]]


@quickly(25)
@given(seeds)
def test_a_sample_gives_the_view_that_it_came_from_and_plays_on(seed):
    rng = Random(seed)
    for state, _ in playout(seed):
        viewer = rng.choice(viewers(state))
        twin = sample(view(state, viewer), rng)
        assert view(twin, viewer) == view(state, viewer)
        for seat in twin.waiting_for:
            advance(twin, seat, rng.choice(legal(twin, seat)))


@quickly(6)
@given(seeds)
def test_a_view_survives_json(seed):
    for state, _ in playout(seed):
        seen = view(state, state.active)
        assert view_from_json(json.loads(json.dumps(view_to_json(seen))) | {"new": 1}) == seen


def test_the_playouts_reach_every_event_and_every_end():
    events = [event for seed in range(300) for _, batch in playout(seed) for event in batch]
    base = {kind.type for kind in ev.CORE_EVENTS} - {"step_changed", "cubes_taken", "card_shown"}
    assert {event.type for event in events} == base - {
        "hand_shown",
        "power_used",
        "signal_given",
        "consent_withdrawn",
    }
    assert {e.loss for e in events if isinstance(e, ev.GameLost)} == {"outbreaks", "cubes", "cards"}


def test_a_state_cannot_be_changed():
    state, _ = next(playout(0))
    with pytest.raises(FrozenInstanceError):
        state.outbreaks = 7
