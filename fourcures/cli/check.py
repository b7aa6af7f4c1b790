"""`fourcures check`."""

import math
import sys
from collections.abc import Iterator
from contextlib import closing

import click
import orjson

from fourcures_bots.errors import BotLoadError
from fourcures_bots.running.catalog import entry_point
from fourcures_bots.running.specs import is_named
from fourcures_tournaments.report.wording import counted, milliseconds
from fourcures_tournaments.running.local_bots import LocalBot, local_bot
from fourcures_tournaments.running.runner import Runner
from fourcures_tournaments.schedule.building import MOST_TEAMS
from fourcures_tournaments.schedule.manifest import bot_entry, is_remote
from fourcures_tournaments.schedule.plan import Plan
from fourcures_tournaments.schedule.teams import Team, swept_bots

from .bot_options import BOT_HELP, ending_on_signals, has_sandbox, sandbox_option
from .terminal import Failure, say

_DETAIL_LINES = 12


class _Broken(Exception):
    pass


@click.command(epilog=BOT_HELP)
@click.argument("bots", metavar="BOT...", nargs=-1, required=True)
@click.option(
    "--games",
    type=click.IntRange(1, 10_000),
    default=4,
    show_default=True,
    metavar="N",
    help="They take turns at 2 and 4 seats, with open and private hands.",
)
@click.option("--seed", metavar="S", default="check", show_default=True, help="Fixes the deals.")
@click.option(
    "--move-seconds",
    type=click.FloatRange(0.001, 86400),
    default=10,
    show_default=True,
    metavar="T",
    help="A bot's time for a move.",
)
@sandbox_option
def check(
    bots: tuple[str, ...], games: int, seed: str, move_seconds: float, sandbox: bool | None
) -> None:
    """Load each bot and play a few games with it, as a tournament would.

    Every broken one is named with its cause, and the exit status is then 1.
    """
    if math.isnan(move_seconds):
        raise click.BadParameter("nan is not a time", param_hint="--move-seconds")
    sandbox = has_sandbox(sandbox, bots)
    rules = Plan((), games, seed, (2, 4), (4, 5), move_seconds=move_seconds)
    found = dict(each for spec in bots for each in _local_bots(spec, rules, sandbox))
    local_bots = {bot: each for bot, each in found.items() if isinstance(each, LocalBot)}
    broken = []
    with ending_on_signals():
        for bot, each in found.items():
            try:
                if isinstance(each, BotLoadError):
                    raise each
                outcome = _try_out(rules.with_teams([Team(bot, (bot,))]), local_bots)
                say(f"ok      {bot}: {outcome}", sys.stdout, fg="green")
            except (BotLoadError, _Broken) as error:
                broken.append(bot)
                cause, *details = str(error).splitlines()
                say(f"BROKEN  {bot}: {cause}", sys.stdout, fg="red")
                for line in details[-_DETAIL_LINES:]:
                    say(f"          {line[:300]}", sys.stdout)
    if not all(map(is_named, found)):
        say(f"Files and programs ran {'in' if sandbox else 'without'} the sandbox.", sys.stdout)
    if broken:
        count = f"{len(broken)} of {counted(len(found), 'bot')}"
        raise Failure(f"{count} {'is' if len(broken) == 1 else 'are'} broken: {', '.join(broken)}")


def _local_bots(
    spec: str, plan: Plan, sandbox: bool
) -> Iterator[tuple[str, LocalBot | BotLoadError]]:
    try:
        bots = swept_bots(spec, MOST_TEAMS)
    except BotLoadError as error:
        yield spec, error
        return
    for bot in bots:
        try:
            if is_remote(bot):
                entry_point(bot)
            yield bot, local_bot({"sandbox": sandbox}, bot_entry(plan, bot), bot)
        except BotLoadError as error:
            yield bot, error


def _try_out(plan: Plan, local_bots: dict[str, LocalBot]) -> str:
    wins = moves = slowest = seconds = 0
    with (
        closing(Runner()) as runner,
        closing(runner.play(plan, local_bots, range(plan.games))) as games,
    ):
        for played in games:
            result = orjson.loads(played.result)
            if forfeit := result["forfeit"]:
                where = f"in game {result['game']} ({plan.fixture(result['game'] - 1).setting})"
                raise _Broken(f"{where} it {forfeit['reason']}\n{forfeit['details']}")
            wins += result["status"] == "won"
            for seat in result["seats"]:
                moves, seconds = moves + seat["moves"], seconds + seat["seconds"]
                slowest = max(slowest, seat["slowest"])
    mean = milliseconds(1000 * seconds / moves)
    pace = f"{mean} ms a move, and {milliseconds(1000 * slowest)} at most"
    return f"won {wins} of {counted(plan.games, 'game')}; {pace}"
