from tests.api.positions import DRIVE, PLAIN

SAY = {"type": "say", "kind": "meet", "teammate": 0, "city": "tokyo"}


def test_a_signal_reaches_everybody_as_chat(api):
    game = api.game(**PLAIN)
    seen = game.view(0)["version"]
    game.command(1, SAY).ok()
    (event,) = game.events(after=seen)
    assert (event["type"], event["seat"], event["signal"]) == ("signal_given", 1, SAY)
    assert game.command(0, DRIVE, expected_version=seen).ok()["signals"][0]["city"] == "tokyo"


def test_a_past_view_counts_moves_as_the_record_does(api):
    game = api.game(**PLAIN)
    game.do(0, **DRIVE)
    version = game.command(1, SAY).ok()["version"]
    game.post(0, "/abandon").ok()
    assert game.view(at=version)["moves"] == len(game.get(None, "/record").ok()["moves"]) == 2


def test_a_silent_game_refuses_all_talk(api):
    game = api.game(**PLAIN, talk="none", hands="private")
    game.post("host", "/chat", {"text": "hello"}).refused(409, "no_talk")
    for command in (SAY, {"type": "withdraw"}, {"type": "show_hand"}):
        game.command(1, command).refused(409, "no_talk")


def test_a_person_who_forks_a_game_of_bots_sees_the_bot_s_hand(api):
    game = api.game(seats=[{"bot": "random"}] * 2, hands="private")
    assert game.post("host", "/abandon").ok()["options"]["talk"] == "free"
    fork = api.post(f"{game.path}/forks", {"seats": [{}, {"bot": "random"}]}).ok()
    api.post(f"/v1/games/{fork['id']}/seats").ok()
    assert api.get(f"/v1/games/{fork['id']}").ok()["seats"][1]["hand"]


def test_a_game_that_is_full_of_events_takes_moves_and_no_talk(api_with):
    game = api_with(max_events=4).game(**PLAIN)
    for command in (SAY, {"type": "withdraw"}):
        game.command(1, command).refused(409, "too_many_events")
        game.post(1, "/turns", {"commands": [command]}).refused(409, "too_many_events")
    game.post(0, "/hints").refused(409, "too_many_events")
    game.do(0, **DRIVE)


def test_without_hints_only_the_host_calls_a_bot_in(api):
    game = api.game(**PLAIN, hints=False)
    game.post(0, "/hints").refused(403, "hints_off")
    listening = {"type": "say", "kind": "listening"}
    game.command(0, listening).refused(403, "hints_off")
    game.post(0, "/turns", {"commands": [listening]}).refused(403, "hints_off")
    game.put(0, "/seats/0", {"bot": "random"}).refused(403, "hints_off")
    assert game.put("host", "/seats/0", {"bot": "random"}).ok()["options"]["hints"] is False
