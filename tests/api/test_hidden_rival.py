"""Games that differ only in the Bio-Terrorist's secrets look the same to everybody else."""

from datetime import datetime
from operator import sub

import pytest

from tests.api.test_secrecy import assert_alike, plain, seen
from tests.support.api import Api, Stream
from tests.support.waiting import wait_until

PERSON, BOT, RIVAL = 0, 1, 2
OUTSIDERS = (PERSON, "host", None)
VARIANT = {"expansions": ["on_the_brink"], "challenges": ["bio_terrorist"]}
TOP_OF_DECK = ["essen", "milan", "lagos", "madrid", "paris", "algiers", "cairo", "london"]
WAIT, DRAW, FLY = {"type": "wait"}, {"type": "draw_card"}, {"type": "direct_flight", "to": "osaka"}


def drive(to):
    return {"type": "drive", "to": to}


# His city and hand, and his commands in two turns. Both end in a flight paid with Osaka's card.
SECRETS = (
    ("sydney", ["osaka", "seoul"], [[drive("manila"), WAIT, WAIT], [WAIT, WAIT, FLY]]),
    (
        "tokyo",
        ["osaka", "taipei"],
        [
            [WAIT, drive("seoul"), drive("tokyo")],
            [drive("osaka"), WAIT, FLY | {"to": "jakarta", "type": "charter_flight"}],
        ],
    ),
)
PROBES = (
    {"type": "capture"},
    {"type": "dispatch", "pawn": PERSON, "to": "sydney"},
    {"type": "dispatch", "pawn": PERSON, "to": "tokyo"},
    {"type": "dispatch", "pawn": RIVAL, "to": "atlanta"},
    {"type": "drive", "pawn": RIVAL, "to": "manila"},
    {"type": "take_card", "card": "seoul", "seat": RIVAL},
    {"type": "give_card", "card": "sydney", "seat": RIVAL},
    {"type": "say", "kind": "meet", "teammate": RIVAL, "city": "sydney"},
)
# Each would find him in one of the games.
SEARCHES = ({"type": "direct_flight", "to": "sydney"}, {"type": "direct_flight", "to": "tokyo"})


def hosted(api, city, hand, bots=(None, None, None), **options):
    position = {
        "seats": [
            {"role": "dispatcher", "hand": ["sydney", "tokyo"]},
            {"role": "medic", "hand": ["chicago", "montreal", "washington"]},
            {"role": "bio_terrorist", "city": city, "hand": hand},
        ],
        "cubes": {"miami": {"yellow": 3}, "santiago": {"purple": 1}},
        "player_deck": ["lima", "bogota", "new_york", "essen", "milan", "lagos", "..."],
        "epidemics_left": 0,
        "infection_deck": [*TOP_OF_DECK, "..."],
    }
    seats = [{"bot": bot} for bot in bots]
    return api.game(**VARIANT, seed="hidden", position=position, seats=seats, **options)


def waiting_for(game, seat):
    wait_until(lambda: game.view()["waiting_for"] == [seat], f"seat {seat}'s decision")


def assert_alike_now(twins):
    for who in OUTSIDERS:
        assert_alike(twins, lambda game, who=who: seen(game, game.get(who)))
        assert_alike(twins, lambda game, who=who: plain(game, game.events(who)))
    for probe in PROBES:
        status, _ = assert_alike(twins, lambda g, c=probe: seen(g, g.command(PERSON, c)))
        assert status == 409
    for search in SEARCHES:
        body = {"commands": [search, {"type": "capture"}], "dry_run": True}
        _, reply = assert_alike(twins, lambda g, b=body: seen(g, g.post(PERSON, "/turns", b)))
        assert not reply.get("applied")
    for route in ("/undo", "/hints"):
        assert_alike(twins, lambda game, r=route: seen(game, game.post(PERSON, r)))


def test_he_stays_hidden_by_every_route(service_url):
    api = Api(service_url)
    twins = [hosted(api, city, hand, (None, "heuristic", None)) for city, hand, _ in SECRETS]
    assert_alike_now(twins)
    for game in twins:
        game.do(PERSON, "end_actions")
    for turn in range(2):
        for step in range(3):
            for game in twins:
                waiting_for(game, RIVAL)
            assert_alike_now(twins)
            for game, (*_, turns) in zip(twins, SECRETS, strict=True):
                game.command(RIVAL, turns[turn][step]).ok()
    for game in twins:
        waiting_for(game, PERSON)
    assert_alike_now(twins)

    def streamed(game):
        with Stream(f"{api.url}{game.path}/stream", game.tokens[PERSON]) as stream:
            return plain(game, stream.until(game.view()["version"]))

    events = assert_alike(twins, streamed)
    assert {"reason_given", "hint_taken"} <= {event["type"] for event in events}
    for at in range(1, len(events)):
        assert_alike(twins, lambda game, at=at: seen(game, game.get(PERSON, at=at)))
    assert twins[0].view(RIVAL)["seats"][RIVAL] != twins[1].view(RIVAL)["seats"][RIVAL]


@pytest.mark.parametrize("bots", [(None, "random", "heuristic"), ("heuristic",) * 3])
def test_a_bot_in_his_seat_shows_nothing_and_gives_no_reasons(service_url, bots):
    game = hosted(
        Api(service_url), "sydney", ["osaka"], bots, hands="private", talk="free", bot_seconds=0.01
    )
    if PERSON in game.tokens:
        game.do(PERSON, "end_actions")
    wait_until(lambda: game.view()["turn"] > 1, "his turn to pass")
    game.post("host", "/abandon")
    told = {
        e["seat"]
        for e in game.events()
        if e["type"] in ("hand_shown", "signal_given", "reason_given")
    }
    assert BOT in told and RIVAL not in told


def test_a_list_stops_after_each_search_and_nobody_undoes_one(api):
    game = hosted(api, "sydney", ["osaka"])
    reply = game.post(PERSON, "/turns", {"commands": [drive("miami"), drive("bogota")]}).ok()
    assert (reply["applied"], reply["why_no_undo"]) == (1, "undo_after_secret")
    game.do(PERSON, "end_actions")
    assert game.command(RIVAL, drive("manila")).ok()["why_no_undo"] == "undo_after_secret"
    assert game.post(RIVAL, "/turns", {"commands": [DRAW], "dry_run": True}).ok()["applied"] == 0


def test_watching_him_takes_as_long_whatever_he_does(api):
    waits = []
    for command in (drive("manila"), WAIT):
        game = hosted(api, "sydney", ["osaka"], move_seconds=600)
        game.do(PERSON, "end_actions")
        game.put(RIVAL, f"/seats/{RIVAL}/preferences", {"watch_seconds": 3}).ok()
        reply = game.command(RIVAL, command).ok()
        times = reply["deadline"], reply["events"][-1]["at"]
        waits.append(sub(*map(datetime.fromisoformat, times)))
    assert waits[0] == waits[1]


def test_a_finished_game_reveals_him(api):
    game = hosted(api, "sydney", ["osaka"])
    game.do(PERSON, "end_actions")
    version = game.command(RIVAL, drive("manila")).ok()["version"]
    game.post("host", "/abandon").ok()
    assert game.view(at=version)["seats"][RIVAL]["city"] is None
    assert game.view(at=version, reveal="true")["seats"][RIVAL]["city"] == "manila"
    events = game.get(None, "/events", reveal="true").ok()["events"]
    assert [e["command"] for e in events if e["type"] == "move_made"][-1] == drive("manila")


def test_a_move_away_from_him_stands_too(api):
    game = hosted(api, "atlanta", ["osaka"])
    assert game.command(PERSON, drive("miami")).ok()["why_no_undo"] == "undo_after_secret"


def test_no_past_view_shows_where_he_slipped_away_to(api):
    twins = [hosted(api, "atlanta", ["osaka"]) for _ in range(2)]
    for game, city in zip(twins, ("miami", "chicago"), strict=True):
        game.do(PERSON, "end_actions")
        version = game.command(RIVAL, drive(city)).ok()["version"]
    for at in range(1, version + 1):
        assert_alike(twins, lambda game, at=at: seen(game, game.get(None, at=at)))
    assert_alike(twins, lambda game: plain(game, game.events()))
