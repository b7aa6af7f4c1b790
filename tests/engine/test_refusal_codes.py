"""Clients branch on a refusal's `code`, so each cause keeps its own."""

from pathlib import Path

import pytest

from fourcures import Game, Refusal
from fourcures import commands as c
from fourcures_engine.messages import catalog
from tests.engine import refusal_cases

BLUE = ["chicago", "essen", "london", "madrid", "milan"]
SIX = ["atlanta", "cairo", "lima", "osaka", "paris", "seoul"]


def table(role="medic", hand=(), city="atlanta", stored=None, other=None, **position):
    seats = [
        {"role": role, "city": city, "hand": hand, "stored": stored},
        {"role": "scientist", **(other or {})},
    ]
    return {
        "seats": seats,
        "player_deck": ["tokyo", "sydney", "..."],
        "epidemics_left": 0,
        **position,
    }


HOLDS_AIRLIFT = table(other={"hand": ["airlift"]})
EPIDEMIC_NEXT = table(
    hand=["airlift", "resilient_population"],
    player_deck=["epidemic", "tokyo", "..."],
    epidemics_left=0,
)

# The position, then commands of which the last is refused. Seat 0 sends those without a seat.
BASE = {
    "game_over": (table(player_deck=[]), c.EndActions(), c.EndActions()),
    "no_such_seat": (table(), c.Drive("miami", pawn=3)),
    "unknown_value": (table(), c.Drive("gotham")),
    "not_your_decision": (table(), (1, c.Drive("miami"))),
    "wrong_phase": (table(hand=["airlift"]), c.EndActions(), c.Drive("miami")),
    "action_expected": (table(), c.Pass()),
    "wrong_role": (table(), c.Dispatch(0, "paris")),
    "just_declined": (
        *(table("dispatcher"), c.Drive("miami", 1), (1, c.Decline())),
        c.Drive("chicago", 1),
    ),
    "not_your_pawn": (table(), c.Drive("miami", pawn=1)),
    "already_there": (table(), c.Drive("atlanta")),
    "not_adjacent": (table(), c.Drive("paris")),
    "card_not_held": (table(), c.DirectFlight("paris")),
    "charter_needs_card": (table(), c.CharterFlight("paris")),
    "no_station": (table(), c.ShuttleFlight("paris")),
    "no_pawn_there": (table("dispatcher"), c.Dispatch(0, "paris")),
    "operations_flight_used": (
        *(table("operations_expert", BLUE, stations=SIX), c.OperationsFlight("paris", "essen")),
        c.OperationsFlight("lima", "milan"),
    ),
    "not_a_city_card": (table(hand=["airlift"]), c.GiveCard("airlift", 1)),
    "build_needs_card": (table(city="paris"), c.BuildStation()),
    "station_exists": (table(hand=["atlanta"]), c.BuildStation()),
    "replace_not_needed": (table(hand=BLUE, city="essen"), c.BuildStation("atlanta")),
    "replace_needed": (table(hand=BLUE, city="essen", stations=SIX), c.BuildStation()),
    "no_cubes": (table(), c.Treat("blue")),
    "hand_over_to_self": (table(hand=["atlanta"]), c.GiveCard("atlanta", 0)),
    "not_together": (table(hand=BLUE, city="essen"), c.GiveCard("essen", 1)),
    "wrong_city_card": (table(hand=BLUE), c.GiveCard("essen", 1)),
    "teammate_lacks_card": (table(), c.TakeCard("atlanta", 1)),
    "already_cured": (table(hand=BLUE, diseases={"blue": "cured"}), c.Cure("blue", BLUE)),
    "wrong_color": (table(hand=BLUE), c.Cure("red", BLUE)),
    "wrong_card_count": (table(hand=BLUE), c.Cure("blue", BLUE[:4])),
    "already_storing": (
        table("contingency_planner", stored="airlift", player_discard=["forecast"]),
        c.StoreEvent("forecast"),
    ),
    "not_a_discarded_event": (table("contingency_planner"), c.StoreEvent("forecast")),
    "epidemic_in_progress": (EPIDEMIC_NEXT, c.EndActions(), c.Pass(), c.Airlift(0, "paris")),
    "cannot_ask_now": (HOLDS_AIRLIFT, c.EndActions(), c.Airlift(0, "paris", holder=1)),
    "event_not_seen": (table(), c.Airlift(0, "paris", holder=1)),
    "not_in_infection_discard": (
        table(hand=["resilient_population"], infection_discard=["lima"]),
        c.ResilientPopulation("paris"),
    ),
    "quiet_night_pending": (
        *(table("contingency_planner", ["one_quiet_night"]), c.OneQuietNight()),
        *(c.StoreEvent("one_quiet_night"), c.OneQuietNight()),
    ),
    "not_the_forecast": (table(hand=["forecast"]), c.Forecast(), c.Arrange(("paris",))),
    "hand_already_open": (table(), c.ShowHand()),
}


CASES = {code: ({"position": position}, *steps) for code, (position, *steps) in BASE.items()}
CASES |= refusal_cases.CASES


def test_every_code_is_named_in_a_test():
    tests = Path(__file__).parents[1]
    files = [*tests.rglob("*.py"), *tests.glob("data/*scenarios.json")]
    text = "".join(file.read_text("utf-8") for file in files)
    assert [code for code in catalog()["refusals"] if f'"{code}"' not in text] == []


@pytest.mark.parametrize("code", CASES)
def test_a_refusal_has_its_code_and_a_sentence(code):
    options, *steps = CASES[code]
    *accepted, refused = [step if isinstance(step, tuple) else (0, step) for step in steps]
    game = Game(**options, seed="codes")
    for move in accepted:
        game.play(*move)
    with pytest.raises(Refusal) as refusal:
        game.play(*refused)
    assert refusal.value.code == code
    assert "{" not in str(refusal.value)
