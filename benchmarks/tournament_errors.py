"""How often the verdicts are wrong, and how long `--sprt` takes, on simulated deals."""

from collections import Counter
from random import Random
from statistics import mean

from fourcures_tournaments.schedule.plan import Plan
from fourcures_tournaments.statistics import inference
from fourcures_tournaments.statistics.sprt import Sprt

TRIALS, DEALS = 2000, 1000


def draw(rng: Random, differing: float, lead: float) -> int:
    luck = rng.random()
    return 0 if luck >= differing else 1 if luck < (differing + lead) / 2 else -1


def sequential(rng: Random, differing: float, lead: float) -> tuple[bool, int]:
    """Whether the answer was wrong, and the deals that it took."""
    test, counts = Sprt(), Counter[float]()
    while not test.answer:
        counts[draw(rng, differing, lead)] += 1
        test.update(counts, Plan.sprt_margin)
    return test.answer != ("first" if lead else "neither"), counts.total()


def fixed(rng: Random, differing: float, lead: float) -> tuple[bool, bool]:
    """Whether the verdict was wrong, and whether the interval missed the true lead."""
    counts = Counter(draw(rng, differing, lead) for _ in range(DEALS))
    _, low, high = inference.difference(counts, 1)
    return (inference.exact_p(counts) < inference.ALPHA) != bool(lead), not low <= lead <= high


def main() -> None:
    rng = Random(0)
    print(f"{TRIALS:,} tournaments a row")
    for differing in (0.1, 0.35):
        for lead in (0, Plan.sprt_margin):
            wrong, deals = zip(
                *(sequential(rng, differing, lead) for _ in range(TRIALS)), strict=True
            )
            errors, misses = zip(*(fixed(rng, differing, lead) for _ in range(TRIALS)), strict=True)
            print(
                f"{differing:.0%} of deals differ, lead {lead:.0%}: "
                f"sprt wrong {mean(wrong):.1%} after {mean(deals):,.0f} deals; "
                f"{DEALS:,} deals wrong {mean(errors):.1%}, interval missed {mean(misses):.1%}"
            )


if __name__ == "__main__":
    main()
