import numpy as np
import pytest
from scipy import stats

from fourcures_tournaments.statistics import verdict
from fourcures_tournaments.statistics.unpaired import Sample, comparisons, difference, exact_p


@pytest.mark.parametrize("counts", [(0, 5, 0, 9), (7, 8, 1, 9), (90, 200, 70, 200), (3, 3, 3, 3)])
def test_the_exact_test_is_fishers(counts):
    wins, games, other_wins, other_games = counts
    table = [[wins, games - wins], [other_wins, other_games - other_wins]]
    assert exact_p(*counts) == pytest.approx(stats.fisher_exact(table).pvalue)


@pytest.mark.parametrize(("one", "other"), [(0.5, 0.5), (0.05, 0.02), (0.9, 0.3)])
def test_the_interval_covers_the_truth(one, other):
    """Summed over every outcome of 40 games each."""
    chances = [stats.binom.pmf(range(41), 40, rate) for rate in (one, other)]
    covered = 0
    for (wins, other_wins), chance in np.ndenumerate(np.outer(*chances)):
        _, low, high = difference(Sample("a", wins, 40), Sample("b", other_wins, 40), 0.05)
        covered += chance * (low <= one - other <= high)
    assert 0.935 < covered < 0.999


def standing(name, by_cures):
    games, mean = sum(by_cures), np.average(range(5), weights=by_cures)
    counts = {"wins": by_cures[4], "games": games, "games_by_cures": by_cures}
    return {"team": name, "mean_cures": mean, **counts}


def test_equal_teams_are_seldom_told_apart():
    rng, alarms = np.random.default_rng(1), np.zeros(2)
    for _ in range(300):
        drawn = rng.multinomial(60, [0.1, 0.2, 0.2, 0.2, 0.3], size=5).tolist()
        rows = comparisons([Sample.of(standing(str(n), row), 1) for n, row in enumerate(drawn)])
        alarms += any(r["better"] for r in rows), any(r["cures"]["better"] for r in rows)
    assert max(alarms) <= 0.07 * 300


def test_teams_that_never_win_are_told_apart_by_their_cures_as_by_welchs_test():
    first, second = [20, 50, 25, 5, 0], [45, 40, 15, 0, 0]
    (row,) = comparisons([Sample.of(standing(*each), 1) for each in [("a", first), ("b", second)]])
    games = [np.repeat(range(5), counts) for counts in (first, second)]
    interval = stats.ttest_ind(*games, equal_var=False).confidence_interval()
    assert (row["better"], row["cures"]["better"]) == (None, "a")
    assert (row["cures"]["low"], row["cures"]["high"]) == pytest.approx(interval, abs=0.005)


def test_intervals_allow_for_the_number_of_comparisons():
    """Five teams make ten pairs, so each interval is one of 99.5%."""
    by_cures = [[10, 20, 20, 50 - wins, wins] for wins in (45, 40, 30, 20, 10)]
    row = comparisons([Sample.of(standing(str(n), c), 1) for n, c in enumerate(by_cures)])[0]
    one, other = (stats.binomtest(wins, 100).proportion_ci(0.995, "wilson") for wins in (45, 40))
    low = 0.05 - np.hypot(0.45 - one.low, other.high - 0.40)
    high = 0.05 + np.hypot(one.high - 0.45, 0.40 - other.low)
    assert (row["low"], row["high"]) == pytest.approx((low, high))
    games = [np.repeat(range(5), counts) for counts in by_cures[:2]]
    interval = stats.ttest_ind(*games, equal_var=False).confidence_interval(0.995)
    assert (row["cures"]["low"], row["cures"]["high"]) == pytest.approx(interval, abs=0.005)


def test_the_verdict_turns_to_cures_where_wins_leave_it_open():
    teams = [standing("a", [20, 50, 25, 5, 0]), standing("b", [45, 40, 15, 0, 0])]
    table = {"teams": [team | {"forfeits": 0} for team in teams], "sprt": None, "comparisons": []}
    table["unpaired_comparisons"] = comparisons([Sample.of(team, 1) for team in teams])
    assert verdict.best(table) is None
    said = verdict.sentence(table)
    assert said.startswith("It is too close to call between a and b")
    assert "in 100 games each on different deals" in said
    assert "a cures 0.45 more diseases a game than b" in said
