"""Two hosted games that differ only in secrets, given the same commands, look the same."""

import json

import pytest

from tests.support.api import Stream

OUTSIDERS = (0, "host", None)
# Seat 1's hand and draw, the cards that nobody draws, and the seed.
SECRETS = (
    (["airlift", "lima", "tokyo"], ["cairo", "delhi"], ["seoul", "sydney"], "one"),
    (["bogota", "forecast", "seoul"], ["lima", "sydney"], ["cairo", "tokyo"], "two"),
)
# Each asks about a card that seat 1 holds in only one of the games, or about the deck's order.
PROBES = (
    {"type": "take_card", "card": "lima", "seat": 1},
    {"type": "take_card", "card": "atlanta", "seat": 1},
    {"type": "give_card", "card": "tokyo", "seat": 1},
    {"type": "airlift", "pawn": 0, "to": "lima", "holder": 1},
    {"type": "forecast", "holder": 1},
    {"type": "forecast"},
    {"type": "direct_flight", "to": "tokyo"},
    {"type": "discard", "card": "seoul"},
    {"type": "arrange", "order": ["essen", "milan", "lagos", "miami", "seoul", "sydney"]},
)
PASS, END = {"type": "pass", "until": "turn_end"}, {"type": "end_actions"}
# A turn each.
MOVES = (
    *((0, {"type": "drive", "to": "chicago"}), (0, {"type": "drive", "to": "atlanta"})),
    *((0, END), (1, PASS), (1, END), (1, PASS)),
)


def hosted(api, hand, draw, undrawn, seed):
    position = {
        "seats": [{"role": "dispatcher", "hand": ["paris"]}, {"role": "medic", "hand": hand}],
        "player_deck": ["osaka", "riyadh", *draw, *undrawn, "..."],
        "epidemics_left": 0,
        "infection_deck": ["essen", "milan", "lagos", "miami", *undrawn, "..."],
    }
    return api.game(hands="private", seed=seed, position=position)


def plain(game, data):
    """Less the game's id, the request's and the clock."""
    text = json.dumps(data).replace(game.created["id"], "ID")
    return json.loads(text, object_hook=lambda fields: fields | {"at": None, "request_id": None})


def seen(game, reply):
    return reply.status, plain(game, reply.json)


@pytest.fixture
def twins(api):
    return [hosted(api, *secrets) for secrets in SECRETS]


def assert_alike(twins, look):
    one, other = map(look, twins)
    assert one == other
    return one


def play(twins):
    """Makes each move in both games; yields before the first and after each."""
    yield
    for seat, command in MOVES:
        replies = [seen(game, game.command(seat, command)) for game in twins]
        assert [status for status, _ in replies] == [200, 200]
        assert (replies[0] == replies[1]) == (seat == 0)
        yield


def test_views_now_and_earlier_are_the_same(twins):
    for _ in play(twins):
        for who in OUTSIDERS:
            assert_alike(twins, lambda game, who=who: seen(game, game.get(who)))
    for at in range(1, twins[0].view()["version"]):
        assert_alike(twins, lambda game, at=at: seen(game, game.get(0, at=at)))


def test_refusals_are_the_same(twins):
    for _ in play(twins):
        for probe in PROBES:
            status, _ = assert_alike(twins, lambda game, c=probe: seen(game, game.command(0, c)))
            assert status == 409
        status, _ = assert_alike(twins, lambda game: seen(game, game.get("host", "/record")))
        assert status == 409


@pytest.mark.parametrize("who", OUTSIDERS)
def test_pages_of_events_are_the_same(twins, who):
    list(play(twins))
    for after in range(0, twins[0].view()["version"], 7):
        status, page = assert_alike(
            twins, lambda game, n=after: seen(game, game.get(who, "/events", after=n, limit=7))
        )
        assert (status, bool(page["events"])) == (200, True)


@pytest.mark.parametrize("who", OUTSIDERS)
def test_streams_are_the_same(live, who):
    twins = [hosted(live, *secrets) for secrets in SECRETS]
    urls = [(f"{live.url}{game.path}/stream", game.tokens[who]) for game in twins]
    with Stream(*urls[0]) as first, Stream(*urls[1]) as second:
        list(play(twins))
        streams = dict(zip(twins, (first, second), strict=True))
        events = assert_alike(
            twins, lambda game: plain(game, streams[game].until(game.view()["version"]))
        )
    assert [event["seat"] for event in events if event["type"] == "cards_drawn"] == [0, 1]
