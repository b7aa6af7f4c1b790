"""`fourcures connect`."""

import math
import sys
from contextlib import suppress
from unicodedata import normalize

import click

from ..client import ApiError, Client
from ..client.entrant import Entrant, competition_of
from ..client.links import service_address
from .bot_options import BOT_HELP, move_seconds_option, running, sandbox_option
from .terminal import Failure, say

_PATIENCE_AT_FIRST = 5
"""Seconds. Until the service has answered once, the address may simply be wrong."""


@click.command(epilog=BOT_HELP)
@click.argument("url")
@click.option("--name", required=True, help="The entrant's name; it is seated as @NAME.")
@click.option("--bot", "spec", metavar="BOT", required=True, help="The bot that answers.")
@click.option(
    "--token",
    envvar="FOURCURES_ENTRANT_TOKEN",
    show_envvar=True,
    help="The token that was printed the first time: connects as that entrant again.",
)
@click.option("--public", is_flag=True, help="Lists the entrant, and lets anybody seat it.")
@click.option("--invitation", help="Enters this competition, in place of any earlier entry.")
@click.option(
    "--key",
    envvar="FOURCURES_OPERATOR_KEY",
    show_envvar=True,
    help="The operator's key, where registering needs it.",
)
@move_seconds_option
@sandbox_option
def connect(
    url: str,
    name: str,
    spec: str,
    token: str | None,
    public: bool,
    invitation: str | None,
    key: str | None,
    move_seconds: float | None,
    sandbox: bool | None,
) -> None:
    """Let a service seat a bot that runs here, in its games and tournaments, until stopped.

    URL is the service's address, such as http://127.0.0.1:8000, or a competition's page. If the
    service goes away, the bot waits for it to come back.
    """
    try:
        address = service_address(url).partition("/tournaments/")[0].removesuffix("/v1")
        client = Client(address, key=None if invitation else key, patience=_PATIENCE_AT_FIRST)
    except ValueError as error:
        raise Failure(error) from None
    out, name = sys.stdout, name.removeprefix("@")  # While a bot runs, `print` goes to stderr.
    with suppress(KeyboardInterrupt), client, running([spec], move_seconds, sandbox) as (bot,):
        try:
            if token is None:
                entrant = _register(client, name, public, invitation)
                say(f"To connect as @{entrant.name} again: --token {entrant.token}", out)
            else:
                entrant = client.entrant(token.strip())
                _check(entrant, name, public)
                entrant.take_over()  # Before a new entry, whose games older code must not get.
                say(f"Any other connection as @{entrant.name} is told to stop.", out)
            client.patience = math.inf
            if invitation:
                say(_enter(entrant, invitation), out)
                say(f"The leaderboard: {address}/tournaments/{competition_of(invitation)}", out)
            say(f"@{entrant.name} is connected. Ctrl-C stops it.", out)
            entrant.play(bot)
        except ApiError as error:
            raise Failure(error) from None


def _register(client: Client, name: str, public: bool, invitation: str | None) -> Entrant:
    try:
        return client.register(name, public=public, invitation=invitation)
    except ApiError as error:
        if error.code == "name_taken":
            raise Failure(error.detail.replace("use its token", "add its --token")) from None
        if error.code == "operator_key_required":
            raise Failure("this service takes entrants only with --invitation or --key") from None
        raise


def _check(entrant: Entrant, name: str, public: bool) -> None:
    if entrant.name.casefold() != normalize("NFC", name).casefold():
        raise Failure(f"that token is for @{entrant.name}, not @{name}")
    if public:
        say("--public has no effect with --token: that is settled on registering.", sys.stderr)


def _enter(entrant: Entrant, invitation: str) -> str:
    try:
        entry = entrant.enter(invitation)
    except ApiError as error:
        # Whoever starts again during the final still has its games to play.
        if error.code in ("competition_closed", "too_many_entries"):
            return f"Not entered anew: {error}."
        raise
    return f"Entered, attempt {entry['attempt']}: {entry['total']:,} games."
