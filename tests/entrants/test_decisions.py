from concurrent.futures import ThreadPoolExecutor

import pytest

import fourcures
from fourcures_engine.core.chance import bot_seed
from tests.support.entrants import Remote, playing
from tests.support.waiting import wait_until

POSITION = {"seats": [{"role": "scientist"}, {"role": "medic"}]}
TO_MIAMI, TO_LIMA = {"type": "drive", "to": "miami"}, {"type": "drive", "to": "lima"}


def seated(api, **options):
    ada = Remote(api, public=True)
    return ada, api.game(**{"seats": [{"bot": ada.bot}, {}], "position": POSITION} | options)


def test_a_decision_is_offered_until_it_is_answered_and_an_answer_counts_once(api_with):
    one, other = api_with(), api_with()
    ada, game = seated(one, seed="s")
    (decision,) = ada.decisions()
    assert decision["view"]["you"] == 0
    assert TO_MIAMI in decision["view"]["legal"]
    assert decision["rng_seed"] == bot_seed("s", 0, decision["view"]["moves"])
    game.post(1, "/chat", {"text": "Well?"}).ok()
    ada.api = other
    assert [again["id"] for again in ada.decisions()] == [decision["id"]]
    twice = [{"id": decision["id"], "commands": [TO_MIAMI, {"type": "drive", "to": "bogota"}]}] * 2
    reply = ada.exchange(twice)
    assert [(r["status"], r.get("applied")) for r in reply["results"]] == [(200, 2), (409, None)]
    ada.api = one
    assert ada.exchange(twice[:1])["results"][0]["code"] == "stale_decision"
    assert [each["id"] for each in ada.decisions()] == [reply["decisions"][0]["id"]]
    assert (game.view()["seats"][0]["city"], game.view()["actions_left"]) == ("bogota", 2)


def test_nobody_else_answers_an_entrants_decision(api):
    ada, game = seated(api)
    bob = Remote(api, public=True)
    game.put("host", "/seats/1", {"bot": bob.bot}).ok()
    assert bob.answer(ada.decisions()[0], [TO_MIAMI])["code"] == "stale_decision"
    assert game.view()["actions_left"] == 4


@pytest.mark.parametrize(
    ("commands", "code"),
    [
        ([TO_MIAMI, TO_LIMA], "not_adjacent"),
        ([TO_MIAMI, {"type": "dive"}], "malformed"),
        ([TO_MIAMI, None], "malformed"),
        ([{"type": "show_hand"}], "malformed"),
        ([{"type": "say", "kind": "collecting", "color": "red"}] * 4, "malformed"),
        ([], "no_command"),
    ],
)
def test_a_wrong_answer_costs_a_safe_move_in_its_own_game_only(api, commands, code):
    ada, spoiled = seated(api)
    sound = api.game(seats=[{"bot": ada.bot}, {}], position=POSITION)
    ids = {each["view"]["id"]: each["id"] for each in ada.decisions()}
    answers = [
        {"id": ids[spoiled.created["id"]], "commands": commands},
        {"id": ids[sound.created["id"]], "commands": [TO_MIAMI]},
    ]
    wrong, right = ada.exchange(answers)["results"]
    assert (wrong["code"], wrong.get("index", -1)) == (code, len(commands) - 1)
    assert (right["status"], sound.view()["seats"][0]["city"]) == (200, "miami")
    played = [e["command"]["type"] for e in spoiled.events() if e["type"] == "move_made"]
    assert played == ["end_actions"]


def test_an_entrant_that_says_something_is_asked_again(api):
    ada, game = seated(api)
    say = {"type": "say", "kind": "collecting", "color": "red"}
    for left in (3, 2, 1):
        (decision,) = ada.decisions()
        assert decision["view"]["says_left"] == left
        assert ada.answer(decision, [say])["status"] == 200
        assert ada.answer(decision, [say])["code"] == "stale_decision"
    assert game.view()["signals"][0]["color"] == "red"


def test_hands_stay_hidden_unless_the_entrant_shows_its_own(api):
    ada, bob = Remote(api, public=True), Remote(api, public=True)
    position = {
        "seats": [{"role": r, "hand": [c]} for r, c in [("medic", "lima"), ("scientist", "paris")]]
    }
    game = api.lobby(seats=[{"bot": ada.bot}, {"bot": bob.bot}], epidemics=5, position=position)
    (shy,) = ada.decisions(shows_hand=False)
    assert [seat["hand"] for seat in shy["view"]["seats"]] == [["lima"], None]
    assert game.view()["seats"][0]["hand"] is None
    (decision,) = ada.decisions()
    assert [seat["hand"] for seat in game.view()["seats"]] == [["lima"], None]
    assert ada.answer(decision, [TO_MIAMI])["status"] == 200


def test_only_the_newest_connection_is_served(api):
    ada, _ = seated(api)
    old, new = "2020-01-01T00:00:00Z", ada.exchange()["now"]
    assert ada.decisions(connected_at=old) and ada.decisions(connected_at=new)
    for connected_at in ("2999-01-01T00:00:00Z", "soon"):
        api.post("/v1/decisions", {"connected_at": connected_at}, token=ada.token).refused(422)
    refusal = api.post("/v1/decisions", {"connected_at": old}, token=ada.token)
    refusal.refused(409, "connection_replaced")


def test_the_longest_waiting_come_first_and_a_removed_game_not_at_all(api):
    ada, first = seated(api)
    second, third = (api.game(seats=[{"bot": ada.bot}, {}], position=POSITION) for _ in range(2))
    api.send("DELETE", second.path, token=second.tokens["host"])
    (oldest,) = ada.decisions(limit=1)
    assert oldest["view"]["id"] == first.created["id"]
    ada.answer(oldest, [TO_MIAMI])
    assert [each["view"]["id"] for each in ada.decisions()] == [
        g.created["id"] for g in (third, first)
    ]


def test_a_waiting_call_is_answered_by_a_teammates_move(live):
    ada, game = seated(live, position=POSITION | {"active": 1}, event_cards=[])
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(ada.decisions, wait=50)
        game.do(1, "end_actions")
        assert waiting.result()[0]["view"]["turn"] == 2


def test_a_silent_entrant_gets_a_safe_move(live):
    ada, game = seated(live, move_seconds=0.2)
    late = wait_until(lambda: [e for e in game.events() if e["type"] == "clock_ran_out"], "a move")
    assert late[0]["seat"] == 0
    game.post("host", "/abandon").ok()
    moves = game.get(None, "/record").ok()["moves"]
    assert moves[0] == {"seat": 0, "command": {"type": "end_actions"}, "by": "safe move"}
    assert ada.decisions() == []


def test_a_seed_gives_the_same_game_as_in_one_process(service_url):
    options = {"seed": "alike", "epidemics": 5}
    with fourcures.Client(service_url) as own, fourcures.Client(service_url) as host:
        ada = own.register("alike")
        ada.exchange()  # So it is known to show its hand.
        game = host.create(
            seats=[{"bot": "@alike"}, {"bot": "random"}], entrant_token=ada.token, **options
        )
        with playing(ada, "random"):
            assert list(game.views())[-1].is_over
        assert game.record()["moves"] == fourcures.play(["random"] * 2, **options).record()["moves"]


def test_whole_games_by_the_clients_exchange(service_url):
    with fourcures.Client(service_url) as client:
        ada = client.entrant(client.register("exchanging", public=True).token)
        games = [client.create(seats=[{"bot": f"@{ada.name}"}] * 2) for _ in range(3)]
        decisions = ada.exchange().decisions
        while decisions:
            assert all(0 < decision.seconds_left <= 23 for decision in decisions)
            results, decisions = ada.exchange({d.id: [d.view.legal[-1]] for d in decisions})
            assert {result["status"] for result in results} == {200}
        assert all(game.view().is_over for game in games)
        client.remove_entrant(ada.name)
        with pytest.raises(fourcures.ApiError, match="removed"):
            ada.exchange()
