from tests.api.positions import DRIVE, PLAIN, position

BACK, END = {"type": "drive", "to": "atlanta"}, {"type": "end_actions"}


def test_a_list_with_an_illegal_command_changes_nothing(api):
    game = api.game(**PLAIN)
    before = game.view(0)
    for dry_run in (False, True):
        body = {"commands": [DRIVE, BACK, BACK], "dry_run": dry_run}
        problem = game.post(0, "/turns", body).refused(409, "already_there")
        assert (problem["index"], problem["params"]) == (2, {"city": "atlanta"})
    assert game.view(0) == before


def test_a_dry_run_tells_what_the_list_will_do_and_stores_nothing(api):
    game = api.game(**PLAIN)
    before = game.view(0)
    tried = game.post(0, "/turns", {"commands": [DRIVE, BACK], "dry_run": True}).ok()
    assert game.view(0) == before
    done = game.post(0, "/turns", {"commands": [DRIVE, BACK]}).ok()
    assert (done["applied"], tried.pop("final"), tried.pop("foreseen")) == (2, None, [])
    assert done.pop("events") == game.events(0, after=before["version"])
    assert [event["version"] for event in tried.pop("events")][-1] == done["version"]
    assert tried.pop("cost") == {"actions": 2, "discarded": [], "shown": []}
    assert tried.pop("why_final") is None
    assert tried == done
    assert game.post(0, "/undo").ok()["actions_left"] == 4


def test_a_dry_run_foresees_the_last_action_but_no_card(api):
    game = api.game(position=position(first_hand=["forecast"]))
    tried = game.post(0, "/turns", {"commands": [DRIVE, BACK] * 2, "dry_run": True}).ok()
    assert tried["applied"] == 3
    assert [event["type"] for event in tried["foreseen"]] == ["action_spent", "pawn_moved"]
    peek = game.post(0, "/turns", {"commands": [{"type": "forecast"}], "dry_run": True}).ok()
    assert (peek["applied"], peek["foreseen"]) == (0, [])


def test_a_retried_list_gets_its_first_reply(api):
    game = api.game(position=position(first_hand=["airlift"]))
    game.put(0, "/seats/0/preferences", {"windows": "never"}).ok()
    body = {"commands": [DRIVE, END, {"type": "pass"}]}
    first = game.post(0, "/turns", body, key="turn").ok()
    game.do(1, **DRIVE)
    assert first["applied"] == 2
    assert game.post(0, "/turns", body, key="turn").ok() == first
    game.post(0, "/turns", {"commands": [END]}, key="turn").refused(422, "idempotency_key_reused")


def test_a_list_is_guarded_as_a_command_is(api):
    game = api.game(**PLAIN)
    for dry_run in (False, True):
        body = {"commands": [DRIVE], "dry_run": dry_run}
        game.post(0, "/turns", body, expected_version=1).refused(409, "stale_version")
        game.post("host", "/turns", body).refused(403, "seat_required")
        assert game.post(1, "/turns", body).refused(409, "not_your_decision")["index"] == 0
    for commands in ([], [DRIVE] * 65):
        game.post(0, "/turns", {"commands": commands}).refused(422, "malformed")
    problem = game.post(0, "/turns", {"commands": [DRIVE, {"type": "drive"}]}).refused(422)
    assert problem["errors"][0]["field"] == "commands[1].to"


def test_a_dry_run_says_what_a_list_costs(api):
    def cost(game, *commands):
        return game.post(0, "/turns", {"commands": commands, "dry_run": True}).ok()["cost"]

    position = {"seats": [{"role": "troubleshooter", "hand": ["cairo"]}], "cdc": {"hand": ["lima"]}}
    game = api.game(
        expansions=["on_the_brink", "in_the_lab"],
        mode="solo",
        position=position | {"player_deck": ["osaka", "paris", "seoul"]},
    )
    way = {"type": "direct_flight", "to": "cairo"}, {"type": "charter_flight", "to": "milan"}
    assert cost(game, way[0]) == {"actions": 1, "discarded": [], "shown": ["cairo"]}
    assert cost(game, *way) == {"actions": 2, "discarded": ["cairo"], "shown": ["cairo"]}
    game.do(0, "end_actions")
    flight = {"type": "direct_flight", "to": "lima"}
    assert cost(game, flight) == {"actions": 1, "discarded": ["lima"], "shown": []}
    top, other = ({"type": "direct_flight", "to": city} for city in ("seoul", "tokyo"))
    assert cost(game, {"type": "draw_card"}, top) == cost(game, {"type": "draw_card"}, other)
