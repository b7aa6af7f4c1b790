"""A tally with its statistics: `standings.json`, from which every other output is made."""

from collections import Counter
from typing import Any, get_args

from fourcures_bots.running.specs import is_named
from fourcures_engine.core.board import COLORS
from fourcures_engine.core.pieces import ROLE, Loss

from ..running.scoresheet import has_cpu_time
from ..schedule import rival
from ..schedule.plan import Plan
from . import inference, sprt, verdict
from .sweeps import sweeps
from .tally import RIVAL_FORFEITS, RIVAL_GAMES, RIVAL_WINS, SEAT_CONDITIONS, Tally

STANDINGS_FORMAT = 1
_BASE_LOSSES = ("outbreaks", "cubes", "cards")
Json = dict[str, Any]


def standings(tally: Tally, sandbox: bool = False) -> Json:
    """All but `timing` depends on the games alone, and on whether they had the sandbox."""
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
        "cross_play": cross_play(plan),
        "forfeits": [
            {"bot": bot, "kind": kind, "count": count, "examples": _examples(tally, bot, kind)}
            for bot in plan.bots
            for kind, count in sorted(tally.forfeit_kinds(bot).items())
        ],
        "timing": [_timing(bot, tally.clock(bot)) for bot in plan.bots],
        "conditions": _conditions(tally, sandbox),
        "labels": plan.labels,
        "sweeps": sweeps(plan),
    }
    if plan.rival:
        table[rival.FIELD] = _rival(tally, order)
    table = {"verdict": verdict.sentence(table), "best": verdict.best(table)} | table
    return verdict.as_it_stands(table, "finished" if tally.finished else "running")


def _team(tally: Tally, team: int) -> Json:
    settings = tally.plan.settings
    by_setting = [tally.of_setting(team, index) for index in range(len(settings))]
    overall = inference.win_rate(tally.wins_per_deal(team), tally.plan.variants)
    counts, actions = sum(by_setting, Counter()), tally.actions(team)
    # In the engine's order, which begins with the base game's.
    roles, most_cures = (
        [role for role in ROLE if role != rival.ROLE],
        max(len(COLORS), *tally.cures(team)),
    )
    return {
        "team": tally.plan.teams[team],
        **_results(counts),
        "mean_turn_lost": {
            cause: counts[f"turns until {cause}"] / counts[cause] if counts[cause] else None
            for cause in _causes(counts)
        },
        "actions": {
            "games": actions["games"],
            "per_game": {
                kind: count / actions["games"]
                for kind, count in sorted(actions.items(), key=lambda item: (-item[1], item[0]))
                if kind != "games"
            },
        },
        "low": overall.low,
        "high": overall.high,
        "games_by_cures": [tally.cures(team)[cures] for cures in range(most_cures + 1)],
        "by_setting": [
            {"setting": str(setting), **setting.to_json(), **_results(counts)}
            for setting, counts in zip(settings, by_setting, strict=True)
        ],
        "by_role": [
            {"role": role, **_rate(games[True], games.total(), tally.plan.variants)}
            for role in roles
            if (games := tally.of_role(team, role))
        ],
    }


def _results(counts: Counter[str]) -> Json:
    games = counts["games"] or 1
    return {
        **_rate(counts["wins"], counts["games"]),
        "mean_cures": counts["all_cures"] / games,
        "mean_outbreaks": counts["all_outbreaks"] / games,
        "losses": {cause: counts[cause] for cause in _causes(counts)},
        "forfeits": counts["forfeits"],
    }


def _causes(counts: Counter[str]) -> list[str]:
    return [cause for cause in get_args(Loss) if cause in _BASE_LOSSES or counts[cause]]


def _rival(tally: Tally, order: list[int]) -> Json:
    """His side of the games that he was in. Both sides can lose one."""
    plan, settings = tally.plan, range(len(tally.plan.settings))
    against = [sum((tally.of_setting(team, s) for s in settings), Counter()) for team in order]
    return {
        "bot": plan.rival,
        "against": [
            {
                "team": plan.teams[team],
                **_rate(counts[RIVAL_WINS], counts[RIVAL_GAMES], plan.variants),
                "forfeits": counts[RIVAL_FORFEITS],
            }
            for team, counts in zip(order, against, strict=True)
        ],
    }


def _rate(wins: int, games: int, most_per_deal: int = 1) -> Json:
    rate, low, high = inference.wilson(wins / (games or 1), games / most_per_deal)
    return {"games": games, "wins": wins, "win_rate": rate, "low": low, "high": high}


def _comparisons(tally: Tally, order: list[int]) -> list[Json]:
    """Every pair, the team that is ahead first."""
    rows = [_comparison(tally, index, order) for index in range(len(tally.pairs))]
    inference.name_the_better(rows)
    for row in rows if tally.plan.sprt else ():
        # The exact test's level does not hold at a point chosen by looking at the results.
        winners = dict(zip(("first", "second"), tally.plan.teams, strict=True))
        row["better"] = winners.get(tally.sprt.answer or "")
        inference.agree_with_verdict(row)
    rank = {tally.plan.teams[team]: place for place, team in enumerate(order)}
    return sorted(rows, key=lambda row: (rank[row["first"]], rank[row["second"]]))


def _comparison(tally: Tally, index: int, order: list[int]) -> Json:
    plan, pair = tally.plan, tally.pairs[index]
    sign = 1 if order.index(pair[0]) < order.index(pair[1]) else -1
    first, second = pair[::sign]
    counts = {gap * sign: count for gap, count in tally.differences(*pair).items()}
    estimate = inference.difference(counts, plan.variants, inference.ALPHA / len(tally.pairs))
    gaps = {gap * sign: count for gap, count in tally.cure_differences(*pair).items()}
    cures, p = inference.mean_difference(gaps, plan.variants, inference.ALPHA / len(tally.pairs))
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
        "cures": {"difference": cures.value, "low": cures.low, "high": cures.high, "p": p},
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


def cross_play(plan: Plan) -> Json | None:
    """Which team stands for each two bots, if any team is a mixed pair."""
    teams = {
        frozenset(members): team
        for team, members in reversed(list(zip(plan.teams, plan.members, strict=True)))
        if len(members) <= 2
    }
    if all(len(members) == 1 for members in teams):
        return None
    bots = list(dict.fromkeys(bot for members in plan.members for bot in members))
    return {
        "bots": bots,
        "teams": [[teams.get(frozenset((row, column))) for column in bots] for row in bots],
    }


def _conditions(tally: Tally, sandbox: bool) -> list[Json]:
    bots = tally.plan.bots
    found = {kind: [bot for bot in bots if tally.clock(bot)[kind]] for kind in SEAT_CONDITIONS}
    found["sandbox" if sandbox else "no_sandbox"] = [bot for bot in bots if not is_named(bot)]
    return [{"kind": kind, "bots": those} for kind, those in found.items() if those]


def _examples(tally: Tally, bot: str, kind: str) -> list[Json]:
    return [kept for kept in tally.forfeits if (kept["bot"], kept["kind"]) == (bot, kind)]


def _timing(bot: str, clock: Counter[str]) -> Json:
    cpu = 1000 * clock["cpu_seconds"] / (clock["turns"] or 1) if has_cpu_time(bot) else None
    return {
        "bot": bot,
        "moves": clock["moves"],
        "turns": clock["turns"],
        "ms_per_move": 1000 * clock["seconds"] / (clock["moves"] or 1),
        "slowest_move_ms": 1000 * clock["slowest"],
        "cpu_ms_per_turn": cpu,
    }
