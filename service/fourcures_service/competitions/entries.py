"""An entry as the one-team tournament that it is."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from fourcures_storage.clock import now
from fourcures_tournaments.schedule.manifest import manifest
from fourcures_tournaments.schedule.options import plan_to_json, stored_plan
from fourcures_tournaments.schedule.plan import Plan
from fourcures_tournaments.schedule.teams import Team
from fourcures_tournaments.store.events import Started
from fourcures_tournaments.store.log import TournamentLog

from .state import Competition, Entry


def shared_options(plan: Plan) -> dict[str, Any]:
    return {k: v for k, v in plan_to_json(plan).items() if k not in ("teams", "lineups", "seed")}


def plan_of(competition: Competition, entry: Entry) -> Plan:
    return _plan(competition, [entry], competition.seed_of(entry))


def whole_plan(competition: Competition) -> Plan:
    """Only to describe it: no game is played by this, and it holds no seed until all is over."""
    seed = competition.seed if competition.is_over else ""
    return _plan(competition, competition.current.values(), seed)


def _plan(competition: Competition, entries: Iterable[Entry], seed: str) -> Plan:
    empty = stored_plan({**competition.options, "teams": [], "seed": seed})
    return empty.with_teams([Team(entry.team.name, entry.team.members) for entry in entries])


def first_event(competition: Competition, entry: Entry) -> Started:
    """It is not `hosted`, so it is in no list, and its id stays secret."""
    described = manifest(plan_of(competition, entry), competition.id_of(entry))
    return Started(described | {"part_of": competition.id}, now())


def plan_of_game(plan: Plan, index: int) -> Plan:
    """For an entrant's game: settings that would share a deal get one each."""
    return replace(plan, seed=f"{plan.seed}|{index % len(plan.settings)}")


def unplayed(log: TournamentLog, competition: Competition) -> tuple[int, Iterator[int]]:
    """How many of an entry's games have a result, and the indexes of the others, in order."""
    counted = log.counted_deals() * competition.games_per_deal
    spans = list(log.spans(counted))
    starts = [counted, *(span.stop for span in spans)]
    stops = [*(span.start for span in spans), competition.size]
    return counted + sum(map(len, spans)), chain.from_iterable(map(range, starts, stops))
