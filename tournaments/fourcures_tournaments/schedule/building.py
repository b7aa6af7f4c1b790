"""From options that are each well formed to a plan: the defaults, and what must fit together.

Sizes are checked before content, so that no refusal takes long.
"""

import secrets
from math import prod
from typing import Any

from marshmallow import ValidationError

from fourcures_bots.errors import BotLoadError
from fourcures_engine.core.refusals import Malformed, coded
from fourcures_engine.play.faults import repeated
from fourcures_engine.wire.suggestions import quoted

from . import rival
from .plan import Plan
from .teams import Team, TooManyTeams, read_team, with_every_pair

MOST_TEAMS = 64
MOST_PLUSES = 64
_MOST_STANDINGS = 2000
_LONGEST_TEAMS = 100_000
_LONGEST_SWEEPS = 4096
_SETS = ("event_cards", "expansions", "challenges")
_FACTORS = ("epidemics", "roles", "hands", "talk", "position", *_SETS)


def build_plan(data: dict[str, Any]) -> Plan:
    """Raises `ValidationError`."""
    teams = _teams(data.pop("teams"), data.pop("lineups", None), data.pop("cross_play", False))
    for name in ("roles", *_SETS):
        for choice in data.get(name, ()):
            for twice in repeated(choice):
                raise ValidationError(f"{twice} is there twice", name)
    for name in data.keys() & _SETS:
        data[name] = tuple(tuple(sorted(ids)) for ids in data[name])
    _fill_in(data)
    # A position goes with one number of seats only.
    count = prod(len(data.get(name) or [0]) for name in _FACTORS)
    count *= 1 if "position" in data else len(data["players"])
    if count * len(teams) > _MOST_STANDINGS:
        size = f"{len(teams)} teams in {count} settings"
        raise ValidationError(f"{size} are too many; their product may be {_MOST_STANDINGS:,}")
    plan = Plan(teams=(), **data).with_teams(teams)
    check_teams(plan)
    _check_settings(plan)
    return plan


def check_teams(plan: Plan) -> None:
    for team in repeated(plan.teams):
        cause = f"{quoted(team)} is there twice; it would only repeat itself"
        raise ValidationError(coded(cause, "twice", value=team), "teams")
    if plan.sprt and len(plan.teams) != 2:
        raise ValidationError(f"it compares exactly two teams, not {len(plan.teams)}", "sprt")


def _teams(texts: tuple[str, ...], lineups: Any, cross_play: bool) -> list[Team]:
    if lineups is not None and len(lineups) != len(texts):
        raise ValidationError(f"expected one for each of the {len(texts)} teams", "lineups")
    if sum(map(len, texts)) > _LONGEST_TEAMS:
        raise ValidationError(f"they may have {_LONGEST_TEAMS:,} characters in all", "teams")
    if any(text.count("+") > MOST_PLUSES for text in texts):
        raise ValidationError(f"a team may have {MOST_PLUSES} plus signs", "teams")
    if sum(len(t) for t in texts if "|" in t and not t.startswith("exec:")) > _LONGEST_SWEEPS:
        raise ValidationError(f"sweeps may have {_LONGEST_SWEEPS:,} characters in all", "teams")
    teams, field = list(map(Team, texts, lineups or ())), "teams"
    try:
        for text in () if lineups else texts:
            teams += read_team(text, MOST_TEAMS)
        if cross_play and len(teams) <= MOST_TEAMS:
            field = "cross_play"
            teams = with_every_pair(teams, MOST_TEAMS)
        if len(teams) > MOST_TEAMS:
            raise TooManyTeams(len(teams))
    except TooManyTeams as error:
        count = f"{error.count:,}" if error.count < 10**9 else "over a billion"
        cause = f"that makes {count} teams; the most is {MOST_TEAMS}"
        raise ValidationError(coded(cause, "too_many_teams", most=MOST_TEAMS), field) from None
    except BotLoadError as error:
        raise ValidationError(coded(str(error), "unfit_team"), "teams") from None
    return teams


def _fill_in(data: dict[str, Any]) -> None:
    data.setdefault("seed", secrets.token_hex(16))
    if any(data.get("expansions", ())):
        data.setdefault("event_cards", None)
    if has_rival := any(rival.CHALLENGE in chosen for chosen in data.get("challenges", ())):
        data.setdefault(rival.FIELD, rival.USUAL_BOT)
    elif rival.FIELD in data:
        raise ValidationError(f"it is for the challenge {rival.CHALLENGE}", rival.FIELD)
    modes = data.get("mode", ("standard",))
    usual = tuple(1 if mode == "solo" else 3 if has_rival else 2 for mode in modes)
    if positions := data.get("position"):
        usual = tuple(dict.fromkeys(len(position["seats"]) for position in positions))
        if set(data.get("players", usual)) != set(usual):
            seats = " and ".join(map(str, usual))
            raise ValidationError(f"the positions have {seats} seats; leave it out", "players")
        if any(data.get("roles", ())):
            raise ValidationError("a position has its own roles; leave it out", "roles")
        numbered = tuple(f"position {number + 1}" for number in range(len(positions)))
        data.setdefault("position_names", numbered)
    if len(data.get("position_names", ())) != len(positions or ()):
        raise ValidationError("expected one for each position", "position_names")
    data.setdefault("players", usual)


def _check_settings(plan: Plan) -> None:
    if missing := set(plan.mode or ()).difference(setting.mode for setting in plan.settings):
        raise ValidationError(f"no number of seats goes with {missing.pop()}", "mode")
    seen = set()
    for setting in plan.settings:
        if setting in seen:
            raise ValidationError(f"the setting '{setting}' is there twice")
        seen.add(setting)
    # From both ends, where the extremes are, so that a fault is found among the first.
    for setting in (plan.settings[-1], *plan.settings):
        try:
            setting.options  # noqa: B018  It raises.
        except Malformed as error:
            path, cause = error.problems[0]
            if path.startswith("position"):
                where = (
                    f"{setting.position_name}{path.removeprefix('position').replace('.', ': ', 1)}"
                )
                raise ValidationError(f"{where}: {cause}", "position") from None
            field = "roles" if path.endswith("role") else path.partition("[")[0]
            raise ValidationError(cause, "players" if field == "seats" else field) from None
