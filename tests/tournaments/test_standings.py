"""From results to standings, the verdict, the spreadsheet and the report."""

import csv
import io
import json
from dataclasses import replace
from html.parser import HTMLParser
from random import Random

import pytest
from scipy import stats

from fourcures_tournaments.report.page import report_html
from fourcures_tournaments.report.spreadsheet import as_text, standings_csv
from fourcures_tournaments.schedule.options import plan_from_json, plan_to_json
from fourcures_tournaments.statistics import unpaired
from fourcures_tournaments.statistics.standings import standings
from fourcures_tournaments.statistics.tally import Tally
from fourcures_tournaments.statistics.verdict import as_it_stands

ENDINGS = {"W": ("won", None), "o": ("lost", "outbreaks"), "c": ("lost", "cards")}


def result(plan, index, letter):
    fixture = plan.fixture(index)
    status, loss = ENDINGS.get(letter, ("abandoned", None))
    clock = {"turns": 5, "moves": 20, "seconds": 0.04, "cpu_seconds": 0.03, "slowest": 0.01}
    forfeit = {"seat": 0, "bot": fixture.bots[0], "kind": "raised"}
    forfeit |= {"reason": "raised <i>", "details": "</pre><script>alert(1)</script>"}
    return {
        "game": index + 1,
        "team": fixture.team,
        "status": status,
        "loss": loss,
        "cures": {"W": 4, "c": 3}.get(letter, 2),
        "turns": 10 + index,
        "outbreaks": 8 if letter == "o" else 3,
        "forfeit": forfeit if letter == "F" else None,
        "seats": [
            {"bot": bot, "role": role} | clock
            for bot, role in zip(fixture.bots, ["medic", "scientist"], strict=True)
        ],
    }


def tally(games, **options):
    """`games` has a letter for each of a team's games. The tally is stored after each deal."""
    letters = [letter for same in zip(*games.values(), strict=True) for letter in same]
    options = {"teams": list(games), "seed": "s", "games": 1} | options
    size = plan_from_json(options).games_per_deal
    plan = plan_from_json(options | {"games": len(letters) // size})
    counted = Tally(plan)
    while not counted.finished:
        indexes = range(counted.games, counted.games + size)
        counted.add_deal([result(plan, index, letters[index]) for index in indexes])
        counted = Tally.from_json(plan, json.loads(json.dumps(counted.to_json())))
    return counted


def test_a_teams_figures():
    table = standings(tally({"a": "ooWc", "b": "WWoF"}))
    b, a = table["teams"]
    assert (b["team"], b["wins"], b["games"], b["forfeits"]) == ("b", 2, 4, 1)
    assert a["losses"] == {"outbreaks": 2, "cubes": 0, "cards": 1}
    assert (a["mean_cures"], a["mean_outbreaks"]) == (2.75, 5.5)
    assert a["games_by_cures"] == [0, 0, 2, 1, 1]
    assert a["mean_turn_lost"] == {"outbreaks": 11, "cubes": None, "cards": 16}
    assert {row["role"]: row["wins"] for row in b["by_role"]} == {"medic": 2, "scientist": 2}
    timing = table["timing"][0]
    assert (timing["ms_per_move"], timing["cpu_ms_per_turn"]) == pytest.approx((2, 6))
    assert [(row["bot"], row["count"]) for row in table["forfeits"]] == [("b", 1)]
    assert table["verdict"].endswith("The losses include 1 forfeit.")


def test_a_comparison_is_paired_and_has_the_leader_first():
    (row,) = standings(tally({"a": "ooWcW", "b": "WWoFW"}))["comparisons"]
    assert (row["first"], row["only_first_won"], row["only_second_won"]) == ("b", 2, 1)
    assert row["difference"] == pytest.approx(0.2)
    assert row["differing"] == [{"won": 2, "lost": 1}, {"won": 4, "lost": 3}, {"won": 5, "lost": 6}]


@pytest.mark.parametrize(
    ("games", "best", "words"),
    [
        ({"a": "Wooo"}, None, "a won 25.0% of 4 games"),
        ({"a": "o" * 6, "b": "W" * 6}, "b", "b is better than a"),
        ({"a": "o" * 5, "b": "W" * 5}, None, "too close to call between b and a"),
        # Six deals settle one comparison, but not three.
        ({"a": "o" * 6, "b": "W" * 6, "c": "o" * 6}, None, "between b, a and c"),
        ({"a": "o" * 9, "b": "W" * 9, "c": "o" * 9}, "b", "b is better than every other team"),
        ({"a": "o" * 9, "b": "W" * 9, "c": "W" * 9}, None, "between b and c:"),
    ],
)
def test_the_verdict(games, best, words):
    table = standings(tally(games))
    assert table["best"] == best
    assert words in table["verdict"]


def test_an_interval_leaves_out_zero_just_if_a_team_is_better():
    rng, verdicts = Random(1), set()
    for _ in range(60):
        deals, teams = rng.randint(4, 14), "abc"[: rng.randint(2, 3)]
        odds = zip(teams, ([8, 1, 1], [1, 3, 3], [1, 1, 1]), strict=False)
        games = {team: "".join(rng.choices("Woc", each, k=deals)) for team, each in odds}
        table = standings(tally(games))
        apart = unpaired.comparisons([unpaired.Sample.of(team, 1) for team in table["teams"]])
        for row in (*table["comparisons"], *apart):
            for each in (row, row["cures"]):
                verdicts.add(is_clear := bool(each["better"]))
                assert is_clear == (each["low"] > 0 or each["high"] < 0), games
                assert each["low"] <= each["difference"] <= each["high"]
    assert verdicts == {True, False}


def test_cures_tell_apart_teams_that_win_nothing():
    table = standings(tally({"a": "o" * 30, "b": "cco" * 10}))
    cures = table["comparisons"][0]["cures"]
    padded = [-1, -1, 0] * 10 + [-1, 1]
    assert cures["p"] == pytest.approx(stats.ttest_1samp(padded, 0).pvalue)
    interval = stats.ttest_1samp(padded, 0).confidence_interval()
    assert (cures["low"], cures["high"]) == pytest.approx(interval)
    assert (cures["difference"], cures["better"], table["best"]) == (-2 / 3, "b", None)
    assert "b cures 0.67 more diseases a game than a" in table["verdict"]
    assert standings(tally({"a": "ooo", "b": "ccc"}))["comparisons"][0]["cures"]["better"] is None


@pytest.mark.parametrize("status", ["running", "cancelled"])
def test_there_is_no_verdict_before_the_end(status):
    counted = tally({"a": "o" * 20, "b": "W" * 20})
    assert standings(counted)["best"] == "b"
    counted.plan = replace(counted.plan, games=4000)
    table = as_it_stands(standings(counted), status)
    (row,) = table["comparisons"]
    assert (table["best"], row["better"], row["cures"]["better"]) == (None, None, None)
    manifest = {"version": "1", "options": plan_to_json(counted.plan), "bots": []}
    text = Page(report_html(manifest, table)).text
    assert ("No verdict" in text, status in text) == (True, True)
    assert ("better" in text, "too close" in text) == (False, False)


def test_games_that_share_a_seed_count_as_one_deal():
    table = standings(tally({"a": "W" * 8, "b": "o" * 8}, hands=["open", "private"]))
    (row,) = table["comparisons"]
    assert (row["deals"], row["only_first_won"], row["p"]) == (4, 8, pytest.approx(2 / 2**4))
    assert [row["games"] for row in table["teams"][0]["by_setting"]] == [4, 4]


@pytest.mark.parametrize(
    ("games", "deals", "best", "words"),
    [
        ({"a": "o" * 40, "b": "W" * 40}, 21, "b", "the sequential test stopped here"),
        ({"a": "W" * 40, "b": "W" * 40}, 14, None, "neither is better by 20 points or more"),
        # The exact test would call this, but it is not the test that was chosen.
        ({"a": "o" * 10, "b": "W" * 10}, 10, None, "needs more deals"),
    ],
)
def test_with_sprt_the_verdict_is_the_sequential_tests(games, deals, best, words):
    table = standings(tally(games, sprt=True, sprt_margin=0.2))
    assert (table["deals"], table["best"]) == (deals, best)
    assert words in table["verdict"]


def test_the_cross_play_matrix():
    assert standings(tally({"a": "W", "b": "o"}))["cross_play"] is None
    matrix = standings(tally({"a": "W", "b+a": "o"}))["cross_play"]
    assert matrix == {"bots": ["a", "b"], "teams": [["a", "b+a"], ["b+a", None]]}


@pytest.mark.parametrize("start", ["=", "+", "-", "@", " =", "\t=", "＝"])
def test_no_cell_is_a_formula(start):
    team = f'{start}HYPERLINK("x","y").py:Bot'
    text = standings_csv(standings(tally({team: "WoWW"}, epidemics=[4, 5])))
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["team"] for row in rows] == [f"'{team}"] * 3
    assert [row["win_rate"] for row in rows] == ["0.75", "1.0", "0.5"]


def test_nor_is_one_where_semicolons_divide_cells():
    assert as_text("exec:a;=1+1") == "exec:a;'=1+1"
    assert as_text("a+b") == "a+b"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_report_stands_alone_and_keeps_text_as_text():
    name = '"><img src=x onerror=alert(1)>{{7*7}}.py:Bot'
    counted = tally({name: "WFoW", "b": "oWoW", f"{name}+b": "WWWc"}, seed="<b>", players=2)
    manifest = {"version": "1", "options": plan_to_json(counted.plan)}
    manifest["bots"] = [{"bot": name, "sha256": "abc123"}]
    page = Page(report_html(manifest, standings(counted)))
    assert "svg" in page.tags
    assert not page.tags & {"script", "img"}
    assert page.addresses == ["data:,"]
    for text in (name, "<b>", "abc123", "</pre><script>", "Cross-play", "two teams differed"):
        assert text in page.text
