"""`fourcures join`."""

import math
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click

from fourcures_bots.bot import Bot
from fourcures_bots.running.answers import illegal
from fourcures_bots.running.catalog import require_able
from fourcures_bots.running.decision import ask_or_play_safe, instead_of
from fourcures_bots.running.specs import label
from fourcures_bots.traits import Traits
from fourcures_engine.core.chance import bot_seed
from fourcures_engine.core.commands import Command, Say, ShowHand
from fourcures_table.state import PLANNED

from ..client import ApiError, Client, RemoteGame, TableView
from ..client.links import split_link
from .bot_options import BOT_HELP, move_seconds_option, running, sandbox_option
from .human.hosted import GameMovedOn, HostedSeat
from .human.prompt import Quit, decide, is_human
from .story import Story
from .terminal import Failure, say

_PATIENCE_AT_FIRST = 5
"""Seconds. Until the service has answered once, the address may simply be wrong."""
_LONGEST_DEFAULT_NAME = 32


@click.command(epilog=BOT_HELP)
@click.argument("url")
@click.option(
    "--bot", "spec", metavar="BOT", required=True, help="The bot that plays the seat, or human."
)
@click.option("--name", help="What the table calls the seat.  [default: the bot's name]")
@click.option("--seat", type=int, metavar="N", help="The seat to take.  [default: the first open]")
@click.option(
    "--token",
    envvar="FOURCURES_TOKEN",
    show_envvar=True,
    help="A seat's token: plays on in that seat instead of taking one.",
)
@move_seconds_option
@sandbox_option
def join(
    url: str,
    spec: str,
    name: str | None,
    seat: int | None,
    token: str | None,
    move_seconds: float | None,
    sandbox: bool | None,
) -> None:
    """Seat your own bot in a hosted game, and play it to the end.

    URL is the game's invitation link, such as http://127.0.0.1:8000/games/ID. If the service goes
    away, the bot waits for it to come back.
    """
    try:
        address, game_id = split_link(url)
        client = Client(address, patience=_PATIENCE_AT_FIRST)
    except ValueError as error:
        raise Failure(error) from None
    story = Story()
    with client, running([] if is_human(spec) else [spec], move_seconds, sandbox) as bots:
        bot = bots[0] if bots else None
        try:
            game = client.game(game_id, token)
            seen = game.view()
            you = seen.you
            if bot:
                require_able(spec, Traits.of(bot), seen.options)
            client.patience = math.inf
            if token is None:
                game = client.join(game_id, name=name or _default_name(spec), seat=seat)
                say(f"To take this seat again after a stop: --token={game.token}", sys.stderr)
            elif you is None:
                raise Failure("that is the host's token; give a seat's, or none to take a seat")
            elif seat not in (None, you):
                raise Failure(f"that token is for seat {you}, not seat {seat}")
            story.line(f"Playing seat {game.view().you} of {game.link}")
            _play(game, bot, story)
        except ApiError as error:
            raise Failure(error) from None
        except Quit:
            story.line("\nThe game goes on, and the seat is still yours.")


def _play(game: RemoteGame, bot: Bot | None, story: Story) -> None:
    """Without a bot, the person at the terminal decides."""
    kept: _Rest | None = None
    told, will_show = 0, bot is not None and Traits.of(bot).shows_hand
    for view in game.views():
        if view.status == "lobby":
            story.line(f"Waiting for players. Open seats: {sum(o.open for o in view.occupants)}.")
        elif told < view.version:
            told = _narrate(game, view, story, told)
        if will_show and view.status == "playing":
            will_show = False
            if _show_hand(game, view):
                continue
        if bot and view.is_your_decision and not view.reveal:
            kept = _move(game, bot, view, story, kept)
        elif not bot and (view.is_your_decision or view.reveal):
            with suppress(GameMovedOn):
                decide(view.game_part(), HostedSeat(game, view), story.out)
    story.end(view)


class _Rest(NamedTuple):
    """Of a list that stopped for a teammate's consent."""

    commands: Sequence[Command]
    since: TableView

    def holds(self, game: RemoteGame, view: TableView) -> bool:
        """As at the table: until the turn ends, or somebody does more than accept or pass."""
        return view.turn == self.since.turn and not any(
            event["type"] == "move_made"
            and event["seat"] != view.you
            and event["command"]["type"] not in ("accept", "pass")
            for event in game.events(after=self.since.version)
        )


def _show_hand(game: RemoteGame, view: TableView) -> bool:
    """Tells whether it did, so that another view follows."""
    assert view.you is not None
    if view.options.talk == "none" or view.seats[view.you].hand_open:
        return False
    try:
        game.play(ShowHand())
    except ApiError as error:
        if error.status != 409:
            raise
        return False
    return True


def _move(
    game: RemoteGame, bot: Bot, view: TableView, story: Story, kept: _Rest | None = None
) -> _Rest | None:
    """Plays on with what is kept of the bot's last list, or else asks it. Gives what to keep."""
    kept = kept if kept and view.phase != "forecast" and kept.holds(game, view) else None
    follows = kept is not None and view.phase in PLANNED
    commands = kept.commands if kept and follows else _answer(bot, view, story)
    while True:
        try:
            turn = game.play_turn(commands, expected_version=view.version)
        except ApiError as error:
            if error.status == 429 and Say in map(type, commands):
                # Signals have chat's limits, and the game must not wait for those.
                return _move(game, bot, replace(view, says_left=0), story)
            if error.status == 409 and error.problem.get("version") != view.version:
                return kept  # Somebody was quicker.
            if follows and "index" in error.problem:
                return _move(game, bot, view, story)  # The rest was never judged.
            if not (index := error.problem.get("index")):
                raise
            commands = instead_of(illegal(commands[index], error.detail), view).commands
        else:
            if commands[turn.applied :] and turn.view.phase == "consent":
                return _Rest(commands[turn.applied :], turn.view)
            return None if view.phase in PLANNED else kept


def _answer(bot: Bot, view: TableView, story: Story) -> Sequence[Command]:
    assert view.you is not None
    # The game's own seed is secret; its id serves as well, and outlives this process.
    seed, has_talk = bot_seed(view.id, view.you, view.moves), view.options.talk != "none"
    commands, reason, _ = ask_or_play_safe(bot, view.game_part(), seed, has_talk)
    if reason:
        story.think_aloud(view, reason if isinstance(reason, str) else reason.text())
    return commands


def _narrate(game: RemoteGame, view: TableView, story: Story, told: int) -> int:
    """Tells what has happened since the deal or since `told`, and gives the last version told."""
    story.names = [seat.name or seat.bot for seat in view.occupants]
    for event in game.events(after=told):
        story.tell(event)
        told = event["version"]
    return told


def _default_name(spec: str) -> str:
    """Without the folders, which are nobody else's business."""
    words = [Path(word).name for word in label(spec).removeprefix("exec:").split()]
    return " ".join(words[:2])[:_LONGEST_DEFAULT_NAME]
