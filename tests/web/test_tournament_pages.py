"""Tournaments are started, followed, cancelled and replayed from the site."""

import pytest
from playwright.sync_api import expect

from fourcures_service.competitions.leaderboard import ranks
from tests.support.api import Api
from tests.support.entrants import Remote
from tests.support.waiting import wait_until
from tests.web.front_pages import assert_nothing_is_clipped, choose_language, unfold
from tests.web.visitor import PHONE

ROWS = "[data-key=games] tbody tr"


def play(url, **options):
    api = Api(url)
    path = f"/v1/tournaments/{api.post('/v1/tournaments', options | {'seed': 'web'}).ok(201)['id']}"
    return wait_until(
        lambda: (t := api.get(path).ok())["status"] == "finished" and t, "the end", pause=0.25
    )


@pytest.fixture(scope="module")
def finished(service_url):
    return play(service_url, teams=["heuristic", "random"], games=8, hands=["open", "private"])


def visit(visitor, tournament):
    visitor.page.goto(f"{visitor.url}/tournaments/{tournament['id']}")


def tick_teams(page, *teams):
    page.wait_for_selector("[name=teams]")
    for box in page.locator("[name=teams]").all():
        box.set_checked(box.get_attribute("value") in teams)


def test_it_shows_its_standings_by_team_and_by_setting(visitor, finished):
    visit(visitor, finished)
    visitor.sees("32 of 32 games")
    page, teams = visitor.page, finished["standings"]["teams"]
    expect(page.locator(".rate")).to_have_text([f"{team['win_rate']:.1%}" for team in teams])
    settings = page.locator("[data-key=by_setting] tbody tr")
    expect(settings).to_contain_text(["open hands", "private hands"])
    private = [f"{team['by_setting'][1]['win_rate']:.1%}" for team in teams]
    expect(settings.last.locator("b")).to_have_text(private)
    expect(page.locator(".verdict")).to_be_visible()
    cures = finished["standings"]["comparisons"][0]["cures"]
    visitor.sees(f"{cures['difference']:.2f}", "[data-key=cure_differences]")
    visitor.sees("heuristic is better", "[data-key=cure_differences]")


def test_the_report_opens_in_the_pages_language(visitor, finished):
    visit(visitor, finished)
    choose_language(visitor.page, "fr")
    visitor.page.click("[data-key=report]")
    visitor.sees("Comment les parties ont fini")


def test_a_competition_is_opened_entered_closed_and_replayed(new_visitor):
    host, guest = new_visitor(), new_visitor()
    page = host.page
    host.poll_often()
    guest.poll_often()
    page.goto(f"{host.url}/tournaments")
    page.check("[name=open]")
    tick_teams(page, "random")
    page.fill("[name=games]", "2")
    host.press("start")
    command = page.locator("#command").text_content()
    assert command.startswith(f"fourcures connect {host.url} ")
    competition = {"id": page.url.rpartition("/")[2], "invitation": command.split()[-1]}
    guest.page.goto(page.url)
    guest.sees("--invitation INVITATION")
    expect(guest.page.locator("main button")).to_have_count(0)

    ada = Remote(Api(host.url))
    row = page.locator("[data-key=leaderboard] tbody tr", has_text=ada.bot)
    for _ in range(2):
        ada.enter(competition).ok(201)
    ada.play_until(lambda: row.locator(".rate").count())
    expect(row).to_contain_text("0.0% … ")
    host.sees("random yardstick", "[data-key=leaderboard]")
    history = page.locator("[data-key=histories] tbody tr")
    expect(history).to_contain_text(["Stopped", "Finished"])
    expect(page.locator(".verdict, [data-key=games]")).to_have_count(0)

    host.press("close_competition")
    host.press("yes")
    ada.play_until(lambda: page.locator(".verdict").count())
    expect(history.last).to_contain_text("Final")
    expect(guest.page.locator(ROWS)).to_have_count(4)
    assert_nothing_is_clipped(page)
    guest.press("watch-4")
    guest.page.wait_for_selector(".table[data-state=over]")


def test_of_teams_that_never_win_the_one_that_cures_more_is_placed_higher():
    figures = {"idle": (0, 0), "close": (0, 2.9), "random": (0, 0), "lucky": (0.1, 1)}
    teams = [{"team": name, "win_rate": w, "mean_cures": c} for name, (w, c) in figures.items()]
    assert ranks({"teams": teams}) == {"lucky": 1, "close": 2, "idle": 3, "random": 3}


def test_the_leaderboard_ranks_as_the_api_does_and_marks_who_is_away(new_visitor):
    visitor = new_visitor(screen=PHONE)
    page, api = visitor.page, Api(visitor.url)
    options = {"open": True, "teams": ["random"], "games": 1}
    competition = api.post("/v1/tournaments", options).ok(201)
    path, ada = f"/v1/tournaments/{competition['id']}", Remote(api, "w" * 32)
    ada.enter(competition).ok(201)
    assert [entry["connected"] for entry in api.get(path).ok()["entries"]] == [True, False]
    ada.play_until(lambda: all(e["rank"] for e in api.get(path).ok()["entries"]))
    board = api.get(path).ok()
    random, entrant = board["entries"]
    assert random["win_rate"] == entrant["win_rate"] == 0
    assert entrant["connected"]
    # An entrant counts as connected for some seconds after its last call.
    random |= {"rank": 2}
    entrant |= {"rank": 1, "connected": False}
    page.route(f"**{path}", lambda route: route.fulfill(json=board))
    page.add_init_script("localStorage.setItem('fourcures.v1.operator_key', '\"any\"')")
    visit(visitor, competition)
    rows = page.locator("[data-key=leaderboard] tbody tr")
    expect(rows).to_contain_text([f"1{ada.bot} not connected", "2random"])
    rate = rows.first.locator(".rate").bounding_box()
    assert rate["x"] + rate["width"] < PHONE["width"]
    visitor.press("close_competition")
    visitor.sees(f"Not connected now, and would forfeit the final: {ada.bot}.")
    visitor.api("DELETE", path)


def test_a_competition_that_nobody_entered_says_so(visitor):
    competition = visitor.api("POST", "/v1/tournaments", {"open": True, "games": 1})
    visitor.api("POST", f"/v1/tournaments/{competition['id']}/close")
    visit(visitor, competition)
    visitor.sees("It was closed before anybody had entered.")


def test_a_sweep_a_second_look_and_an_early_stop_are_shown(visitor, finished):
    points = [{"value": 1, "team": "random"}, {"value": 4, "team": "heuristic"}]
    sweeps = [{"parameter": "depth", "series": [{"name": "mine", "points": points}]}]
    standings = finished["standings"] | {"sweeps": sweeps, "sprt": {"decided": True, "margin": 0.3}}
    options = finished["options"] | {"games": 500}
    swept = finished | {"standings": standings, "options": options, "grown": [{}]}
    route = f"**/v1/tournaments/{finished['id']}"
    visitor.page.route(route, lambda route: route.fulfill(json=swept))
    visit(visitor, finished)
    visitor.sees("That is a second look")
    visitor.sees("It stopped early, at deal 8 of 500")
    visitor.sees("Win rate by depth")
    rates = [f"{team['win_rate']:.1%}" for team in reversed(finished["standings"]["teams"])]
    expect(visitor.page.locator("[data-key=sweep] .rate")).to_have_text(rates)


def test_a_replay_loses_neither_the_filter_nor_the_place_and_is_no_game_of_ones_own(
    visitor, finished
):
    page = visitor.page
    visit(visitor, finished)
    expect(page.locator(ROWS)).to_have_count(25)
    visitor.press("more")
    visitor.press("watch-30")
    page.wait_for_selector(".table[data-state=over] [type=range]")
    page.go_back()
    expect(page.locator("#game-30")).to_be_in_viewport()
    expect(page.locator("#game-30")).to_be_focused()

    page.select_option("[name=team]", "random")
    page.click("summary")
    page.check("[name=setting][value='1']")
    page.reload()
    expect(page.locator(f"{ROWS} td:first-child")).to_have_text([f"{n}" for n in range(4, 33, 4)])
    expect(page.locator(ROWS).first).to_contain_text("private hands")
    page.select_option("[name=status]", "won")
    visitor.sees("No game fits this filter.")
    assert page.evaluate("localStorage.getItem('fourcures.v1.games')") is None


def test_a_game_is_watched_over_http_as_its_record_would_be(service_url, finished):
    api, path = Api(service_url), f"/v1/tournaments/{finished['id']}/games/3"
    stored = api.post("/v1/records", api.get(f"{path}/record").ok()).ok(201)

    def seen(path):
        events = api.get(f"{path}/events?text=fr&reveal=true").ok()["events"]
        return api.get(f"{path}?at=30").ok() | {"id": ""}, [e | {"at": ""} for e in events]

    assert seen(path) == seen(f"/v1/games/{stored['id']}")
    assert api.get(f"{path}?at=9999").status == 422
    assert api.get(f"{path}3").status == 404


@pytest.mark.long
def test_a_tournaments_game_is_reviewed_and_played_on(visitor, finished):
    visitor.page.goto(f"{visitor.url}/tournaments/{finished['id']}/games/2")
    visitor.press("review")
    visitor.page.wait_for_selector(".chart", timeout=600_000)  # The planner may be compiled.
    visitor.page.click(".column[data-turn='1']")
    visitor.sees("Turn 1, move 0", ".slider")
    visitor.press("fork")
    visitor.page.wait_for_selector(".table[data-state=deciding]")


def test_it_is_started_outlasts_an_outage_and_is_cancelled_without_a_verdict(visitor):
    page = visitor.page
    visitor.poll_often()
    page.goto(f"{visitor.url}/tournaments")
    tick_teams(page, "heuristic", "random")
    page.check("[name=players][value='3']")
    page.fill("[name=games]", "9000000")
    visitor.press("start")
    visitor.sees("That makes 36,000,000 games in all, and this service plays at most", ".refusal")
    page.fill("[name=games]", "1000")
    visitor.sees("Games in all: 4,000")
    visitor.press("start")
    page.wait_for_selector("[data-key=comparisons]")
    visitor.sees("The verdict comes at the end.")

    page.route("**/v1/**", lambda route: route.fulfill(status=500))
    expect(page.locator(".status")).to_have_text("No connection")
    expect(page.locator(".out-of-date")).to_be_visible()
    page.unroute("**/v1/**")
    expect(page.locator(".status")).to_have_text("Running")

    visitor.press("cancel_tournament")
    visitor.press("yes")
    expect(page.locator(".status")).to_have_text("Cancelled")
    visitor.sees("so it has no verdict")
    expect(page.locator("main")).not_to_contain_text("Verdict")
    expect(page.locator(".verdict")).to_have_count(0)


def test_under_a_root_path_the_operators_key_is_asked_for_where_it_is_needed(
    start_service, new_visitor
):
    key = "the-operators-own-key"
    service = start_service("--root-path", "/games", env={"FOURCURES_OPERATOR_KEY": key})
    visitor = new_visitor(service.url.rstrip("/"))
    page, addresses = visitor.page, visitor.note_addresses()
    visitor.poll_often()
    page.goto(f"{visitor.url}/")
    page.click("[data-key=all]")
    tick_teams(page, "random")
    page.fill("[name=games]", "1")
    unfold(page)
    page.fill("[name=more_teams]", "heuristik")
    visitor.press("start")
    visitor.sees("This takes the service’s key", ".refusal")
    page.fill("[name=operator_key]", "ключ")
    visitor.press("start")
    visitor.sees("That is not this service’s key", ".refusal")
    page.fill("[name=operator_key]", key)
    visitor.press("start")
    visitor.sees("Should it be 'heuristic'?", ".refusal")
    page.fill("[name=more_teams]", "")
    visitor.press("start")
    page.wait_for_selector(ROWS)
    page.evaluate("localStorage.clear()")  # Watching takes no key.
    methods = []
    page.on("request", lambda request: methods.append(request.method))
    visitor.press("watch-1")
    page.wait_for_selector(".table[data-state=over]")
    visitor.press("back")
    visitor.sees("goes first", "#panel-log")
    assert set(methods) == {"GET"}
    page.go_back()
    page.click("[data-key=report]")
    visitor.sees("How the games ended")
    assert all(address.startswith(f"{visitor.url}/") for address in addresses)
    assert visitor.url.endswith("/games")


@pytest.mark.long
def test_an_early_stop_is_explained(visitor):
    options = {"teams": ["heuristic", "random"], "games": 500, "sprt": True, "sprt_margin": 0.3}
    tournament = play(visitor.url, **options)
    visit(visitor, tournament)
    visitor.sees(f"It stopped early, at deal {tournament['standings']['deals']} of 500")


def test_the_list_comes_in_pages(visitor, finished):
    for _ in range(12):
        started = visitor.api("POST", "/v1/tournaments", {"teams": ["random"], "games": 1})
        visitor.api("DELETE", f"/v1/tournaments/{started['id']}")
    page = visitor.page
    page.goto(f"{visitor.url}/tournaments")
    ours = page.locator(f".line[href$='{finished['id']}']")
    expect(page.locator(".line")).to_have_count(12)
    expect(ours).to_have_count(0)
    page.click("[data-key=older]")
    ours.click()
    visitor.sees("32 of 32 games")
    page.go_back()
    expect(ours).to_be_visible()


def test_nothing_is_clipped_in_any_language(visitor, finished):
    page = visitor.page
    for path, last in (("", ".line"), (f"/{finished['id']}", ROWS)):
        page.goto(f"{visitor.url}/tournaments{path}")
        page.wait_for_selector(last)
        assert_nothing_is_clipped(page)
