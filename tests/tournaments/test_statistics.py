"""The formulas against SciPy's own, and their error rates by simulation."""

import math
from collections import Counter
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from scipy import special, stats

from fourcures_tournaments.statistics import inference, sprt


def counted(values):
    return Counter(values.tolist())


def at_most(rate, trials):
    """The most that a simulation may show for a true rate, 99 times in 100."""
    return stats.binom.ppf(0.99, trials, rate) / trials


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (0, 20), (7, 20), (20, 20), (312, 1000)])
def test_the_interval_is_wilsons(wins, games):
    expected = stats.binomtest(wins, games).proportion_ci(method="wilson")
    found = inference.win_rate({1: wins, 0: games - wins}, 1)
    assert found == pytest.approx((wins / games, *expected))


@pytest.mark.parametrize(("ahead", "behind"), [(1, 0), (5, 5), (9, 0), (2, 11), (5200, 4800)])
def test_the_exact_test_is_mcnemars(ahead, behind):
    expected = stats.binomtest(ahead, ahead + behind).pvalue
    assert inference.exact_p({1: ahead, -1: behind, 0: 40}) == pytest.approx(expected, rel=1e-6)


def test_teams_that_never_differ_give_no_evidence():
    assert inference.exact_p({0: 100}) == 1
    value, low, high = inference.difference({0: 100}, 1)
    assert low < value == 0 < high


def test_the_exact_test_of_larger_differences_tries_every_sign():
    gaps = [3, 2, 2, -2, 1, 1, 1, -1, 3]
    leads = [abs(np.dot(signs, gaps)) for signs in product((1, -1), repeat=len(gaps))]
    expected = np.mean(np.array(leads) >= sum(gaps))
    assert inference.exact_p(Counter(gaps)) == pytest.approx(expected)


def test_holms_steps():
    assert inference.holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])


def deals(rng, rates, count, size=1):
    """Each team's wins on each deal. Half of a game's luck is its deal's, shared by all."""
    luck = rng.normal(size=(count, 1, 1)) + rng.normal(size=(count, len(rates), 1))
    luck = (luck + 0.3 * rng.normal(size=(count, len(rates), size))) / np.sqrt(2.09)
    return (luck < stats.norm.ppf(rates)[:, None]).sum(axis=2).T


@pytest.mark.parametrize(
    ("rates", "count", "size"),
    [((0.6, 0.5), 200, 1), ((0.97, 0.95), 300, 1), ((0.3, 0.1), 40, 1), ((0.6, 0.5), 150, 4)],
)
def test_intervals_hold_the_truth_95_times_in_100(rates, count, size):
    rng, trials, misses = np.random.default_rng(1), 1500, np.zeros(2)
    for _ in range(trials):
        first, second = deals(rng, rates, count, size)
        rate = inference.win_rate(counted(first), size)
        gap = inference.difference(counted(first - second), size)
        misses += [
            not rate.low <= rates[0] <= rate.high,
            not gap.low <= rates[0] - rates[1] <= gap.high,
        ]
    assert 0.02 < min(misses / trials) <= max(misses / trials) <= at_most(0.055, trials)


@pytest.mark.parametrize(("teams", "size"), [(2, 1), (2, 4), (5, 1)])
def test_equal_teams_are_told_apart_at_most_5_times_in_100(teams, size):
    rng, trials, alarms = np.random.default_rng(2), 1000, 0
    for _ in range(trials):
        wins = deals(rng, [0.5] * teams, 300, size)
        p_values = [inference.exact_p(counted(a - b)) for a, b in combinations(wins, 2)]
        alarms += min(inference.holm(p_values)) < inference.ALPHA
    assert 0.015 < alarms / trials <= at_most(0.05, trials)


@pytest.fixture
def sequential(monkeypatch):
    """Runs many sequential tests, and gives each answer's share."""
    exact = sprt._log_likelihood
    remembered = cache(lambda counts, mean: exact(dict(counts), mean))
    monkeypatch.setattr(sprt, "_log_likelihood", lambda c, mean: remembered((*c.items(),), mean))

    def run(ahead, behind, margin, trials):
        rng, answers = np.random.default_rng(3), Counter()
        for _ in range(trials):
            test, counts = sprt.Sprt(), {-1: 0, 0: 0, 1: 0}
            for gap in rng.choice([1, -1, 0], 2000, p=[ahead, behind, 1 - ahead - behind]).tolist():
                counts[gap] += 1
                test.update(counts, margin)
                if test.answer:
                    break
            answers[test.answer] += 1 / trials
        return answers

    return run


@pytest.mark.parametrize("differing", [0.04, 0.4])
def test_sprt_names_one_of_two_equal_teams_at_most_5_times_in_100(sequential, differing):
    answers = sequential(differing / 2, differing / 2, margin=0.15, trials=1000)
    assert answers["first"] + answers["second"] <= at_most(sprt.FALSE_ALARMS, 1000)
    assert None not in answers


@pytest.mark.parametrize(
    ("ahead", "behind", "better"), [(0.275, 0.125, "first"), (0.01, 0.16, "second")]
)
def test_sprt_misses_a_lead_of_the_margin_at_most_5_times_in_100(sequential, ahead, behind, better):
    answers = sequential(ahead, behind, margin=0.15, trials=1000)
    assert 0.01 < 1 - answers[better] <= at_most(sprt.MISSES, 1000)


@pytest.mark.parametrize("counts", [(3, 20, 9), (0, 20, 9), (0, 0, 5), (40, 2, 1), (0, 300, 1)])
@pytest.mark.parametrize("mean", [0.05, -0.3])
def test_sprt_fits_the_likeliest_chances(counts, mean):
    def best(gap):
        behind = np.linspace(max(0, -gap), (1 - gap) / 2, 20001)
        chances = np.clip([behind, 1 - 2 * behind - gap, behind + gap], 0, 1)
        return special.xlogy(np.array(counts)[:, None], chances).sum(axis=0).max()

    test = sprt.Sprt()
    test.update(dict(zip((-1, 0, 1), counts, strict=True)), abs(mean))
    assert test.ratios[mean < 0] == pytest.approx(best(mean) - best(0), abs=1e-3)


def test_sprt_ends_when_the_teams_never_differ():
    test, count = sprt.Sprt(), 0
    while not test.answer:
        count += 1
        test.update({0: count}, 0.05)
    assert (test.answer, count) == ("neither", math.ceil(sprt.REJECT / math.log(0.95)))
