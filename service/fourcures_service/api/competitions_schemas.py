"""What a tournament's request and reply gain from remote entrants."""

from collections.abc import Mapping
from typing import Any

from marshmallow import Schema

from fourcures_engine.core.refusals import Malformed
from fourcures_engine.wire import schema as s
from fourcures_table.entrant_seats import entrant_of
from fourcures_tournaments.schedule import options
from fourcures_tournaments.schedule.building import MOST_TEAMS

from ..competitions.hosting import Wanted
from ..usecases.named_bots import BOTH_SIDES
from .entrants_schemas import secret
from .schemas import fields as f
from .schemas.requests import entrant_token
from .schemas.table import moment

_TEAMS: Any = options.TournamentOptionsSchema().fields["teams"]


class _Hosting(s.StrictSchema):
    open = s.Flag("Makes it a competition, which takes entries until it is closed.")
    entrant_token = entrant_token()


class TournamentOptionsSchema(options.TournamentOptionsSchema, _Hosting):
    """A tournament. Every team plays every combination of the settings asked for."""

    teams = s.Items(
        _TEAMS.inner,
        0,
        MOST_TEAMS,
        f"{_TEAMS.metadata['description']} `@name` is a remote entrant. With `open` there may be "
        "none; built-in bots are then the leaderboard's yardsticks.",
    )


_HOSTING = _Hosting()


def load_tournament_request(data: Any) -> Wanted:
    rest, hosting = data, {}
    if isinstance(data, Mapping):
        hosting = s.load(_HOSTING, {name: data.get(name) for name in _HOSTING.fields})
        rest = {name: value for name, value in data.items() if name not in _HOSTING.fields}
    is_open = hosting.get("open", False)
    has_teams = not is_open or rest.get("teams") not in (None, [])
    plan = options.plan_from_json(rest if has_teams else rest | {"teams": ["random"]})
    wanted = Wanted(plan, is_open, has_teams, hosting.get("entrant_token"))
    if wanted.is_competition and rest.get("seed") is not None:
        cause = "whoever knows it knows the decks, so with remote entrants the service draws it"
        raise Malformed([("seed", f"{cause}; leave it out")])
    if wanted.is_competition and plan.sprt:
        raise Malformed([("sprt", "it needs teams on the same deals, which entrants never share")])
    if entrant_of(plan.terrorist) and any(plan.terrorist in team for team in plan.members):
        raise Malformed([("terrorist", BOTH_SIDES)])
    if entrant_of(plan.terrorist) and is_open:
        raise Malformed([("terrorist", "every entry would wait for it; choose a built-in bot")])
    return wanted


class EntryRequestSchema(s.StrictSchema):
    """Who enters a competition."""

    invitation = secret("From the competition's host.", required=True)
    entrant_token = secret("From registering the entrant.", required=True)


class EntrySchema(Schema):
    """One team's run of games, on deals of its own."""

    entry = f.whole("Its number, from 1.")
    team = f.text("The team.")
    remote = f.flag("Whether the team has an entrant; if not, it is a yardstick.")
    attempt = f.whole("Which of the team's entries it is, from 1.")
    final = f.flag("Whether the closing made it. Only those decide a competition.")
    at = moment("When it was made.")
    status = f.text("`waiting`, `playing`, `finished`, or `stopped` before its end.")
    connected = f.flag("Whether its entrants have asked for decisions in the last seconds.")
    rank = f.or_null(
        f.whole("Its place, by win rate and then cures; null if replaced, or before any result.")
    )
    played = f.whole("Games that are over.")
    total = f.whole("Games in all.")
    games = f.whole("Games counted: those of its first deals, up to one that is not over.")
    wins = f.whole("Games won, of those.")
    win_rate = f.number("From 0 to 1.")
    low = f.number("The lower end of the win rate's 95% Wilson interval.")
    high = f.number("Its upper end.")
    mean_cures = f.number("Cures a game.")
    forfeits = f.whole("Games forfeited. They count as not won.")
    first_game = f.or_null(f.whole("The number of its first game; null until all is over."))
