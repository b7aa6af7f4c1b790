import uuid

import pytest

import fourcures
from tests.support.entrants import Remote, when_over
from tests.support.waiting import wait_until


def start(api, **options):
    return api.post("/v1/tournaments", options).ok(201)


def games_of(api, tournament, **query):
    return api.get(f"/v1/tournaments/{tournament['id']}/games", **query).ok()["games"]


def record(api, tournament, game):
    return api.get(f"/v1/tournaments/{tournament['id']}/games/{game}/record")


@pytest.mark.parametrize(
    ("options", "field"), [({"seed": "7"}, "seed"), ({"sprt": True}, "sprt"), ({}, "teams[1]")]
)
def test_what_entrants_rule_out_is_refused(api, options, field):
    bot = Remote(api, public=True).bot if options else "@nobody"
    body = {"teams": ["random", bot], "games": 2, **options}
    assert api.post("/v1/tournaments", body).refused(422)["errors"][0]["field"] == field


def test_teams_play_deals_of_their_own_and_are_compared_unpaired(live):
    ada, bob = Remote(live), Remote(live, public=True)
    teams = [ada.bot, "heuristic", f"{ada.bot}+random"]
    options = {"teams": teams, "games": 2, "hands": ["open", "private"], "move_seconds": 100}
    live.post("/v1/tournaments", options).refused(403, "entrant_not_public")
    started = start(live, entrant_token=ada.token, **options)
    assert (started["options"]["seed"], started["progress"]["total"]) == ("", 12)
    assert bob.decisions() == []
    over = ada.play_until(lambda: when_over(live, started))

    standings, games = over["standings"], games_of(live, over)
    assert (over["status"], over["progress"]["played"], standings["games"]) == ("finished", 12, 12)
    assert (standings["comparisons"], len(standings["unpaired_comparisons"])) == ([], 3)
    assert [game["game"] for game in games] == list(range(1, 13))
    assert games_of(live, over, team=teams[2], setting=1) == games[9::2]
    assert games_of(live, over, after=3, limit=2) == games[3:5]
    seeds = {}
    for game in games:
        played = record(live, over, game["game"]).ok()
        assert fourcures.Game.from_record(played).status == game["status"] != "abandoned"
        seeds.setdefault(played["options"]["seed"], []).append(game["team"])
    assert all(sharing == ["heuristic"] * 2 or len(sharing) == 1 for sharing in seeds.values())
    assert len(seeds) == 10
    record(live, over, 13).refused(404, "no_such_game")
    assert ada.bot in live.get(f"/v1/tournaments/{over['id']}/report").text


def test_one_that_has_not_come_is_waited_for_and_one_that_has_gone_forfeits(live):
    absent, gone = Remote(live, public=True), Remote(live, public=True)
    started = start(live, teams=[absent.bot, gone.bot], games=6, move_seconds=0.2)
    assert len(gone.decisions(limit=2)) == 2

    def entries():
        return live.get(f"/v1/tournaments/{started['id']}").ok()["entries"]

    wait_until(lambda: entries()[1]["status"] == "finished", "the forfeits")
    assert [(e["status"], e["forfeits"]) for e in entries()] == [("waiting", 0), ("finished", 6)]
    kinds = [game["forfeit"]["kind"] for game in games_of(live, started)]
    assert kinds == ["timeout"] * 2 + ["exited"] * 4
    live.send("DELETE", f"/v1/entrants/{absent.name}")
    over = wait_until(lambda: when_over(live, started), "the end", pause=0.5)
    assert over["standings"]["forfeits"][0]["examples"][0]["reason"].startswith("was removed")


def test_cancelling_takes_its_games_back_and_frees_its_place(api_with):
    api, key = api_with(max_running_tournaments=2), str(uuid.uuid4())
    ada, plain = Remote(api, public=True), {"teams": ["random"], "games": 1}
    first = start(api, **plain)
    body = {"teams": [ada.bot], "games": 100}
    started = api.post("/v1/tournaments", body, key=key).ok(201)
    for another in (body, plain):
        api.post("/v1/tournaments", another).refused(429, "too_many_tournaments")
        if another is plain:
            api.post("/v1/tournaments", another, key=key).refused(422, "idempotency_key_reused")
    assert len(ada.decisions()) == 64
    cancelled = api.send("DELETE", f"/v1/tournaments/{started['id']}").ok()
    assert (cancelled["status"], len(cancelled["options"]["seed"])) == ("cancelled", 32)
    assert ada.decisions() == []
    assert api.post("/v1/tournaments", body, key=key).ok(201) == started
    last = start(api, **plain)

    listed, query = [], {}
    while query is not None:
        page = api.get("/v1/tournaments", limit=1, **query).ok()
        listed += [row["id"] for row in page["tournaments"]]
        query = page["next"] and {"after": page["next"]}
    assert listed == [last["id"], started["id"], first["id"]]


def test_entering(api_with):
    api, key = api_with(max_tournament_games=10), str(uuid.uuid4())
    ada, bob, eve = (Remote(api) for _ in range(3))
    competition, other = start(api, open=True, games=5), start(api, open=True, games=5)
    assert "invitation" not in api.get(f"/v1/tournaments/{competition['id']}").ok()
    ada.enter(competition | {"invitation": other["invitation"]}).refused(403, "bad_invitation")
    first = ada.enter(competition, key=key).ok(201)
    earlier = ada.decisions()
    assert ada.enter(competition, key=key).ok(201) == first
    assert {each["id"] for each in ada.decisions()} == {each["id"] for each in earlier}

    assert ada.enter(competition).ok(201)["attempt"] == 2
    later = ada.decisions()
    assert len(later) == 5
    assert not {each["view"]["id"] for each in later} & {each["view"]["id"] for each in earlier}
    bob.enter(competition).ok(201)
    eve.enter(competition).refused(409, "competition_full")

    closed = api.post(f"/v1/tournaments/{competition['id']}/close").ok()
    assert api.post(f"/v1/tournaments/{competition['id']}/close").ok() == closed
    assert (closed["status"], closed["stage"]) == ("running", "final")
    assert [entry["team"] for entry in closed["entries"] if entry["final"]] == [ada.bot, bob.bot]
    ada.enter(competition).refused(409, "competition_closed")
    plain = start(api, teams=["random"], games=1)
    api.post(f"/v1/tournaments/{plain['id']}/close").refused(409, "not_open")


def test_an_entrant_never_sits_on_both_sides(api):
    ada, bob = Remote(api, public=True), Remote(api, public=True)
    variant = {"expansions": ["on_the_brink"], "challenges": ["bio_terrorist"]}

    def seats(*bots):
        roles = [None, None, "bio_terrorist"]
        return {
            "seats": [{"bot": b, "role": r} for b, r in zip(bots, roles, strict=True)],
            **variant,
        }

    refusals = [api.post("/v1/games", seats(ada.bot, None, ada.bot))]
    by_chance = {"seats": [{"bot": ada.bot}, {"bot": ada.bot}, {}], **variant}
    refusals += [api.post("/v1/games", by_chance | {"seed": str(seed)}) for seed in range(6)]
    game = api.lobby(**seats(ada.bot, ada.bot, None))
    refusals.append(game.put("host", "/seats/2", {"bot": ada.bot}))
    game.put("host", "/seats/2", {"bot": bob.bot}).ok()
    game.post("host", "/abandon").ok()
    refusals.append(game.post(None, "/forks", {"seats": [{"bot": bob.bot}] * 3}))
    options = {"teams": [ada.bot], "games": 2, **variant}
    refusals.append(api.post("/v1/tournaments", options | {"terrorist": ada.bot}))
    assert all("both sides" in reply.refused(422)["detail"] for reply in refusals)


def test_an_entrant_can_be_a_tournaments_bio_terrorist(live):
    ada = Remote(live, public=True)
    variant = {"expansions": ["on_the_brink"], "challenges": ["bio_terrorist"]}
    started = start(live, teams=["random"], terrorist=ada.bot, games=2, move_seconds=100, **variant)
    over = ada.play_until(lambda: when_over(live, started))
    (against,) = over["standings"]["terrorist"]["against"]
    assert (against["games"], against["forfeits"]) == (2, 0)
