"""Asking a person for a move."""

import readline
import sys
from abc import ABC, abstractmethod
from contextlib import redirect_stdout
from typing import TextIO

from fourcures_bots.running.catalog import offered
from fourcures_engine.core.commands import Command, Pass
from fourcures_engine.core.refusals import Malformed, Refusal
from fourcures_engine.core.text.view import command_text
from fourcures_engine.core.view import View
from fourcures_engine.play.rules_text import rules_text
from fourcures_engine.wire.typed import completions, parse

from ..terminal import say

HUMAN = "human"
_HELP = """\
Type a command from the list, such as `drive paris` or `give_card card=lima seat=1`.
Tab completes, and what only one legal command fits may be left out.
In a window, Enter passes, and `pass turn_end` passes for the turn.
Talk with `show_hand`, `say collecting red`, `say meet 1 tokyo` or `say treat lima`.
Also: look, hint, undo, rules, help, quit."""
_OWN_WORDS = {"look", "hint", "undo", "rules", "help", "quit", "say", "show_hand"}


class Quit(Exception):
    """The person has left before the end."""


class Refused(Exception):
    """Why a wish was not granted, in words for the person."""


def is_human(spec: str) -> bool:
    """An installed plug-in of that name wins, as it did before there was a prompt."""
    return spec == HUMAN and all(bot.name != HUMAN for bot in offered())


class Seat(ABC):
    """Where the person's wishes go. Each method may raise `Refused` or `Refusal`."""

    @abstractmethod
    def play(self, view: View, command: Command) -> None: ...

    @abstractmethod
    def undo(self, view: View) -> None: ...

    @abstractmethod
    def hint(self, view: View) -> tuple[Command, str | None, float | None]:
        """A command, its reason and the chance of winning."""


def decide(view: View, seat: Seat, out: TextIO) -> None:
    """Returns once the game has changed. Raises `Quit`."""
    # Bots' prints are sent elsewhere, but line editing needs the real stdout.
    with redirect_stdout(out):
        _ask(view, seat)


def _ask(view: View, seat: Seat) -> None:
    _complete_from(view)
    _print(f"\n{view.text()}")
    while True:
        try:
            line = input(f"seat {view.you} (or help)> ").strip()
        except EOFError:
            raise Quit from None
        try:
            if _obey(line, view, seat):
                return
        except (Malformed, Refusal, Refused) as error:
            _print(f"No: {error}")


def _obey(line: str, view: View, seat: Seat) -> bool:
    match line.lower():
        case "quit" | "exit":
            raise Quit
        case "" if Pass() in view.legal:
            seat.play(view, Pass())
            return True
        case "" | "help" | "?":
            _print(_HELP)
        case "look":
            _print(view.text())
        case "rules":
            _print(rules_text(with_expansions=bool(view.options.expansions)))
        case "hint":
            command, reason, chance = seat.hint(view)
            odds = "" if chance is None else f" (chance of winning: {chance:.0%})"
            _print(f"Hint: {command_text(command)}{odds}\n{reason or ''}")
        case "undo":
            seat.undo(view)
            return True
        case _:
            seat.play(view, parse(line, view.legal))
            return True
    return False


def _complete_from(view: View) -> None:
    def complete(start: str, index: int) -> str | None:
        before = readline.get_line_buffer()[: readline.get_begidx()]
        words = completions(before, view.legal) | (set() if before.strip() else _OWN_WORDS)
        fitting = sorted(word for word in words if word.startswith(start.lower()))
        return f"{fitting[index]} " if index < len(fitting) else None

    readline.set_completer(complete)
    readline.set_completer_delims(" ,:")
    is_libedit = "libedit" in (readline.__doc__ or "")
    readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")


def _print(text: str) -> None:
    say(text.rstrip(), sys.stdout)
