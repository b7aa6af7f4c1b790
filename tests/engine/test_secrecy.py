"""Change a hidden hand or a deck, and every other viewer sees and is told the same."""

from collections import Counter, defaultdict
from dataclasses import fields
from functools import cache
from random import Random

from fourcures import Game, Refusal, commands
from fourcures_engine.core.board import CITIES, COLORS
from fourcures_engine.game import make_move
from fourcures_engine.play.setup import start
from fourcures_engine.wire.events import event_to_json
from fourcures_engine.wire.options import options_from_json
from fourcures_engine.wire.views import view_to_json
from tests.support.inside import state_of
from tests.support.pinned import COMMAND_FIELDS
from tests.support.playouts import random_options
from tests.support.twins import twin_of

GAMES = 30
EVENT_CARDS = ("airlift", "forecast", "government_grant", "one_quiet_night", "resilient_population")
# Events that turn a secret card face up, and the fields that then may differ.
TURNED_UP = {
    "infection_card_drawn": ("city",),
    "epidemic_struck": ("city",),
    "forecast_shown": ("cards",),
}


@cache
def moments():
    """(game, the move made next) all through some games with private hands."""
    found = []
    for seed in range(GAMES):
        rng = Random(seed)
        game = Game(**random_options(rng) | {"hands": "private"})
        while game.status == "playing":
            seat, by_type = rng.choice(game.waiting_for), defaultdict(list)
            for command in game.legal(seat):
                by_type[command.type].append(command)
            command = rng.choice(rng.choice(list(by_type.values())))
            found.append((game.copy(), seat, command))
            game.play(seat, command)
    return found


def viewers(game):
    return [None, *range(len(game.view().seats))]


def shown_cards(game, seat, command):
    """The cards that a command names or pays, which are public from then on."""
    cards = {command.type, getattr(command, "card", None), *getattr(command, "cards", ())}
    if command.type == "direct_flight":
        cards.add(command.to)
    if command.type in ("charter_flight", "build_station"):
        pawn = getattr(command, "pawn", None)
        cards.add(game.view().seats[seat if pawn is None else pawn].city)
    return cards


def proposed_cards(game):
    proposal = game.view().proposal
    return shown_cards(game, proposal.seat, proposal.command) if proposal else set()


def test_a_view_is_the_same_in_every_twin():
    rng, changed = Random(1), Counter()
    for game, _, _ in moments():
        viewer = rng.choice([*viewers(game), *game.waiting_for])
        twin = twin_of(game, viewer, rng, known=proposed_cards(game))
        assert twin.view(viewer) == game.view(viewer)
        assert view_to_json(twin.view(viewer)) == view_to_json(game.view(viewer))
        for secret in ("hands", "player_deck", "infection_deck"):
            changed[secret] += getattr(state_of(twin), secret) != getattr(state_of(game), secret)
    assert min(changed.values()) > 0.8 * len(moments())


def probes(game, twin, rng):
    """A command of each type, about the cards and seats in which the twins differ."""
    public, states = game.view(), [state_of(game), state_of(twin)]
    cards = [card for state in states for hand in state.hands for card in hand] or ["lima"]
    cities = [*(seat.city for seat in public.seats), *(s for s in cards if s in CITIES)]
    seats = range(len(public.seats))
    choices = {
        **dict.fromkeys(("to", "city"), cities),
        **dict.fromkeys(("seat", "pawn", "holder"), seats),
        "card": [*cards, *[seat.city for seat in public.seats] * 3],
        "cards": [rng.choices(cards, k=5)],
        "order": [state.infection_deck[:6] for state in states],
        "color": COLORS,
    }
    for kind in map(commands.COMMAND_TYPES.get, COMMAND_FIELDS):
        names = [f.name for f in fields(kind) if f.default is not None or rng.random() < 0.5]
        if set(names) <= set(choices):
            yield kind(**{name: rng.choice(choices[name]) for name in names})


def refusal(game, seat, command):
    try:
        game.copy().play(seat, command)
    except Refusal as refused:
        return refused.code, refused.params, str(refused)
    return None


def test_a_refusal_is_the_same_in_every_twin():
    rng, codes = Random(2), set()
    for game, mover, _ in moments():
        seat = rng.choice([mover, mover, *viewers(game)[1:]])
        twin = twin_of(game, seat, rng, known=proposed_cards(game))
        for command in probes(game, twin, rng):
            refused = refusal(game, seat, command)
            assert refusal(twin, seat, command) == refused, command
            codes.add(refused and refused[0])
    assert codes >= {"teammate_lacks_card", "event_not_seen", "wrong_city_card", "card_not_held"}


def without(event, names):
    return {name: value for name, value in event.items() if name not in names}


def compare(ours, theirs, viewer):
    """Asserts that two moves look alike until a secret card is turned up; gives the types seen."""
    for one, other in zip(ours, theirs, strict=False):
        one, other = event_to_json(one, viewer), event_to_json(other, viewer)
        turned_up = TURNED_UP.get(one["type"], ())
        if one["type"] == "cards_drawn":
            yours = ("cards",) if one["seat"] == viewer else ()
            epidemics = one["epidemics"] != other.get("epidemics")
            turned_up = (*yours, *(("epidemics", "count") if epidemics else ()))
        assert without(one, turned_up) == without(other, turned_up)
        yield one["type"]
        if one != other:
            return
    assert len(ours) == len(theirs)


def event_cards_in_reach(game, events):
    """A window waits for those who hold a playable event, even one that they have just drawn."""
    hands = state_of(game).hands
    drawn = [event.cards for event in events if event.type == "cards_drawn"]
    return [sorted(set(cards).intersection(EVENT_CARDS)) for cards in (*hands, *drawn)]


def up_to_a_draw_of_events(game, ours, twin, theirs):
    """Both moves' events, less what follows a draw that gave the twins other event cards."""
    if event_cards_in_reach(game, ours) == event_cards_in_reach(twin, theirs):
        return ours, theirs
    end = [event.type for event in ours].index("cards_drawn") + 1
    return ours[:end], theirs[:end]


def test_a_moves_events_are_the_same_in_every_twin_until_a_card_is_turned_up():
    rng, types = Random(3), set()
    for game, seat, command in moments():
        viewer = rng.choice(viewers(game))
        # Event cards stay where they are, since the next window would show their holders.
        known = {*shown_cards(game, seat, command), *proposed_cards(game), *EVENT_CARDS}
        twin = twin_of(game, viewer, rng, known)
        ours, theirs = make_move(game.copy(), seat, command), make_move(twin.copy(), seat, command)
        types.update(compare(*up_to_a_draw_of_events(game, ours, twin, theirs), viewer))
    assert types >= {"cards_drawn", "card_handed_over", "consent_requested", "intensified"}


def with_hands(*hands, role="medic", city="atlanta"):
    seats = [{"role": "dispatcher"}, {"role": role, "city": city}]
    seats = [seat | {"hand": hand} for seat, hand in zip(seats, hands, strict=True)]
    return Game(
        hands="private",
        position={"seats": seats, "player_deck": ["essen", "milan", "..."], "epidemics_left": 0},
    )


def test_the_first_event_shows_only_your_own_hand():
    def first(seed, hand):
        seats = [{"role": "dispatcher", "hand": ["paris"]}, {"role": "medic", "hand": hand}]
        options = {"hands": "private", "seed": seed, "position": {"seats": seats}}
        started = start(options_from_json(options)).events[0]
        return [event_to_json(started, viewer) for viewer in (None, 0)]

    assert first("one", ["lima", "airlift"]) == first("two", ["osaka", "cairo"])


def test_a_window_shows_who_holds_a_playable_event_but_not_which():
    def after_the_actions(hand):
        game = with_hands([], hand)
        game.play(0, commands.EndActions())
        return game.view(0)

    waiting = after_the_actions(["airlift"])
    assert (waiting.phase, waiting.waiting_for) == ("before_draw", (1,))
    assert after_the_actions(["forecast"]) == waiting
    # With no infection discards, Resilient Population cannot be played.
    assert after_the_actions(["resilient_population"]).phase != "before_draw"
    assert after_the_actions(["lima"]).phase == "actions"


def test_legal_shows_just_the_cards_that_you_could_take():
    def to_take(**teammate):
        legal = with_hands([], ["airlift", "atlanta", "lima"], **teammate).legal(0)
        return [command.card for command in legal if command.type == "take_card"]

    assert to_take() == ["atlanta"]
    assert to_take(role="researcher") == ["atlanta", "lima"]
    assert to_take(role="researcher", city="lima") == []
