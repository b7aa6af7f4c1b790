"""A tally with its statistics: `standings.json`, from which every other output is made."""

from collections import Counter
from typing import Any

from fourcures_engine.content.base.contents import BASE_ROLES
from fourcures_engine.core.board import COLORS

from . import inference, sprt, verdict
from .tally import Tally

STANDINGS_FORMAT = 1
Json = dict[str, Any]


def standings(tally: Tally) -> Json:
    """All but `timing` depends on the games alone."""
    plan = tally.plan
    teams = [_team(tally, team) for team in range(len(plan.teams))]
    order = sorted(range(len(teams)), key=lambda team: -teams[team]["wins"])
    table: Json = {
        "format": STANDINGS_FORMAT,
        "deals": tally.deals,
        "games": tally.games,
        "confidence": 1 - inference.ALPHA,
        "teams": [teams[team] for team in order],
        "comparisons": _comparisons(tally, order),
        "sprt": _sprt(tally) if plan.sprt else None,
        "cross_play": _cross_play(tally),
        "forfeits": [
            {"bot": bot, "kind": kind, "count": count, "examples": _examples(tally, bot, kind)}
            for bot in plan.bots
            for kind, count in sorted(tally.forfeit_kinds(bot).items())
        ],
        "timing": [_timing(bot, tally.clock(bot)) for bot in plan.bots],
    }
    return {"verdict": verdict.sentence(table), "best": verdict.best(table)} | table


def _team(tally: Tally, team: int) -> Json:
    settings = tally.plan.settings
    by_setting = [tally.of_setting(team, index) for index in range(len(settings))]
    overall = inference.win_rate(tally.wins_per_deal(team), tally.plan.variants)
    return {
        "team": tally.plan.teams[team],
        **_results(sum(by_setting, Counter())),
        "low": overall.low,
        "high": overall.high,
        "games_by_cures": [tally.cures(team)[cures] for cures in range(len(COLORS) + 1)],
        "by_setting": [
            {"setting": str(setting), **setting.to_json(), **_results(counts)}
            for setting, counts in zip(settings, by_setting, strict=True)
        ],
        "by_role": [
            {"role": role, **_rate(games[True], games.total(), tally.plan.variants)}
            for role in BASE_ROLES
            if (games := tally.of_role(team, role))
        ],
    }


def _results(counts: Counter[str]) -> Json:
    games = counts["games"] or 1
    return {
        **_rate(counts["wins"], counts["games"]),
        "mean_cures": counts["all_cures"] / games,
        "mean_outbreaks": counts["all_outbreaks"] / games,
        "losses": {cause: counts[cause] for cause in ("outbreaks", "cubes", "cards")},
        "forfeits": counts["forfeits"],
    }


def _rate(wins: int, games: int, most_per_deal: int = 1) -> Json:
    rate, low, high = inference.wilson(wins / (games or 1), games / most_per_deal)
    return {"games": games, "wins": wins, "win_rate": rate, "low": low, "high": high}


def _comparisons(tally: Tally, order: list[int]) -> list[Json]:
    """Every pair, the team that is ahead first."""
    rows = [_comparison(tally, index, order) for index in range(len(tally.pairs))]
    for row, adjusted in zip(rows, inference.holm([row["p"] for row in rows]), strict=True):
        row["p_adjusted"] = adjusted
        row["better"] = row["first"] if adjusted < inference.ALPHA else None
        if tally.plan.sprt:
            # The exact test's level does not hold at a point chosen by looking at the results.
            winners = dict(zip(("first", "second"), tally.plan.teams, strict=True))
            row["better"] = winners.get(tally.sprt.answer or "")
    rank = {tally.plan.teams[team]: place for place, team in enumerate(order)}
    return sorted(rows, key=lambda row: (rank[row["first"]], rank[row["second"]]))


def _comparison(tally: Tally, index: int, order: list[int]) -> Json:
    plan, pair = tally.plan, tally.pairs[index]
    sign = 1 if order.index(pair[0]) < order.index(pair[1]) else -1
    first, second = pair[::sign]
    counts = {gap * sign: count for gap, count in tally.differences(*pair).items()}
    estimate = inference.difference(counts, plan.variants, inference.ALPHA / len(tally.pairs))
    only_first, only_second = tally.won_alone(*pair)[::sign]
    return {
        "first": plan.teams[first],
        "second": plan.teams[second],
        "deals": sum(counts.values()),
        "only_first_won": only_first,
        "only_second_won": only_second,
        "difference": estimate.value,
        "low": estimate.low,
        "high": estimate.high,
        "p": inference.exact_p(counts),
        "differing": [{"won": won, "lost": lost} for won, lost in tally.differing[index]],
    }


def _sprt(tally: Tally) -> Json:
    return {
        "margin": tally.plan.sprt_margin,
        "false_alarms": sprt.FALSE_ALARMS,
        "misses": sprt.MISSES,
        "bounds": [sprt.REJECT, sprt.ACCEPT],
        "log_likelihood_ratios": list(tally.sprt.ratios),
        "decided": tally.sprt.answer is not None,
    }


def _cross_play(tally: Tally) -> Json | None:
    """Which team stands for each two bots, if any team is a mixed pair."""
    plan = tally.plan
    teams = {
        frozenset(members): team
        for team, members in reversed(list(zip(plan.teams, plan.members, strict=True)))
        if len(members) <= 2
    }
    if all(len(members) == 1 for members in teams):
        return None
    return {
        "bots": list(plan.bots),
        "teams": [
            [teams.get(frozenset((row, column))) for column in plan.bots] for row in plan.bots
        ],
    }


def _examples(tally: Tally, bot: str, kind: str) -> list[Json]:
    return [kept for kept in tally.forfeits if (kept["bot"], kept["kind"]) == (bot, kind)]


def _timing(bot: str, clock: Counter[str]) -> Json:
    cpu = None if bot.startswith("exec:") else 1000 * clock["cpu_seconds"] / (clock["turns"] or 1)
    return {
        "bot": bot,
        "moves": clock["moves"],
        "turns": clock["turns"],
        "ms_per_move": 1000 * clock["seconds"] / (clock["moves"] or 1),
        "slowest_move_ms": 1000 * clock["slowest"],
        "cpu_ms_per_turn": cpu,
    }
