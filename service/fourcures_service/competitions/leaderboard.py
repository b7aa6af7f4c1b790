"""The leaderboard's projection: a row for each entry, and the standings of those that count."""

from collections.abc import Mapping, Sequence
from typing import Any

from fourcures_tournaments.schedule.teams import Team
from fourcures_tournaments.statistics import verdict
from fourcures_tournaments.statistics.sweeps import sweeps
from fourcures_tournaments.store.index import TournamentIndex

from .entries import unplayed, whole_plan
from .state import Competition

Json = dict[str, Any]

NO_RESULTS = {"played": 0, "games": 0, "wins": 0, "win_rate": 0.0, "low": 0.0, "high": 1.0}
NO_RESULTS |= {"mean_cures": 0.0, "forfeits": 0}


def board_of(competition: Competition, index: TournamentIndex, earlier: Json | None) -> Json:
    """`rows` are by entry's number. One that is `settled` changes no more."""
    rows: Json = dict(earlier["rows"]) if earlier else {}
    tables, counting = {}, set(index.running())
    for entry in competition.entries:
        key, counts = str(entry.number), competition.counts(entry)
        if counts or not rows.get(key, {}).get("settled"):
            log = index.log(competition.id_of(entry))
            ended, table = log.ended(), log.standings()
            results = {name: table["teams"][0].get(name) for name in NO_RESULTS} if table else {}
            rows[key] = NO_RESULTS | results | {"played": unplayed(log, competition)[0]}
            rows[key] |= {"ended": ended and ended.status, "reason": ended and ended.reason}
            is_over = ended is not None or (not counts and not log.exists())
            rows[key]["settled"] = is_over and log.id not in counting
            if counts and table:
                tables[entry.team.name] = table
    status = ending(competition, rows) or competition.status
    standings = _standings(competition, tables, status) if tables else None
    return {"events": competition.events, "rows": rows, "standings": standings}


def ending(competition: Competition, rows: Mapping[str, Json]) -> str | None:
    """The status that a running competition's entries have brought it to, if any."""
    if competition.is_over:
        return None
    endings = {rows[str(entry.number)]["ended"] for entry in competition.current.values()}
    if "failed" in endings:
        return "failed"
    return "finished" if endings <= {"finished"} and not competition.takes_entries else None


def ranks(standings: Json | None) -> dict[str, int]:
    """By team, from 1. Teams that are level share a place."""
    merits = {team["team"]: _merit(team) for team in standings["teams"]} if standings else {}
    return {team: 1 + sum(m > merit for m in merits.values()) for team, merit in merits.items()}


def _merit(team: Json) -> tuple[float, float]:
    return team["win_rate"], team["mean_cures"]


def _standings(competition: Competition, tables: Mapping[str, Json], status: str) -> Json:
    # Here, so that a process that only reads leaderboards never loads SciPy.
    from fourcures_tournaments.statistics.standings import cross_play
    from fourcures_tournaments.statistics.unpaired import Sample, comparisons

    entries = [entry for entry in competition.current.values() if entry.team.name in tables]
    teams = [table["teams"][0] for table in tables.values()]
    teams.sort(key=_merit, reverse=True)
    # Only a team without entrants plays one deal in several settings.
    plan = whole_plan(competition)
    size = {entry.team.name: 1 if entry.team.entrants else plan.variants for entry in entries}
    samples = [Sample.of(team, size[team["team"]]) for team in teams]
    standings: Json = next(iter(tables.values())) | {
        "deals": min(table["deals"] for table in tables.values()),
        "games": sum(team["games"] for team in teams),
        "teams": teams,
        "unpaired_comparisons": comparisons(samples),
        "cross_play": cross_play(
            plan.with_teams([Team(e.team.name, e.team.members) for e in entries])
        ),
        "forfeits": _forfeits(competition, tables),
        "conditions": _conditions(tables),
        "timing": _timing([row for table in tables.values() for row in table["timing"]]),
    }
    standings["labels"] = plan.labels
    standings["sweeps"] = sweeps(plan) if len(tables) == len(plan.teams) else []
    if plan.terrorist:
        against = [tables[team["team"]]["terrorist"]["against"][0] for team in teams]
        standings["terrorist"] = {"bot": plan.terrorist, "against": against}
    standings |= {"verdict": verdict.sentence(standings), "best": verdict.best(standings)}
    return verdict.as_it_stands(standings, status)


def _forfeits(competition: Competition, tables: Mapping[str, Json]) -> list[Json]:
    merged: dict[tuple[str, str], Json] = {}
    for place, team in enumerate(competition.current):
        for row in tables[team]["forfeits"] if team in tables else ():
            kept = merged.setdefault((row["bot"], row["kind"]), row | {"count": 0, "examples": []})
            kept["count"] += row["count"]
            kept["examples"] += [
                example | {"game": example["game"] + place * competition.size}
                for example in row["examples"]
            ]
    return list(merged.values())


def _conditions(tables: Mapping[str, Json]) -> list[Json]:
    merged: dict[str, dict[str, None]] = {}
    for row in (row for table in tables.values() for row in table.get("conditions", ())):
        merged.setdefault(row["kind"], {}).update(dict.fromkeys(row["bots"]))
    return [{"kind": kind, "bots": list(bots)} for kind, bots in merged.items()]


def _timing(rows: Sequence[Json]) -> list[Json]:
    merged = []
    for bot in dict.fromkeys(row["bot"] for row in rows):
        own = [row for row in rows if row["bot"] == bot]
        moves, turns = (sum(row[name] for row in own) for name in ("moves", "turns"))
        milliseconds = sum(row["ms_per_move"] * row["moves"] for row in own)
        cpu = sum((row["cpu_ms_per_turn"] or 0) * row["turns"] for row in own)
        merged.append(
            {"bot": bot, "moves": moves, "turns": turns, "ms_per_move": milliseconds / (moves or 1)}
            | {"slowest_move_ms": max(row["slowest_move_ms"] for row in own)}
            | {"cpu_ms_per_turn": cpu / turns if cpu and turns else None}
        )
    return merged
