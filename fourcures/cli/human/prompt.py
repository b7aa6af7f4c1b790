"""Asking a person for a move."""

import re
import readline
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import redirect_stdout, suppress
from typing import Any, TextIO

from fourcures_bots.advising import MOST_ALTERNATIVES
from fourcures_bots.running.catalog import offered
from fourcures_engine.core.commands import Command, Pass, Reveal
from fourcures_engine.core.refusals import Malformed, Refusal
from fourcures_engine.core.reveals import ANY_CARD
from fourcures_engine.core.text.view import awaited_text, command_text
from fourcures_engine.core.view import View
from fourcures_engine.play.rules_text import rules_text
from fourcures_engine.wire.suggestions import as_id
from fourcures_engine.wire.typed import completions, parse

from ..terminal import say

HUMAN = "human"
_HELP = """\
Type a command from the list, such as `drive paris` or `give_card card=lima seat=1`.
Tab completes, and what only one legal command fits may be left out.
In a window, Enter passes, and `pass turn_end` passes for the turn.
Talk with `show_hand`, `say collecting red`, `say meet 1 tokyo` or `say treat lima`.
`hint 3` ranks three plans, and `rate end_actions` judges your turn if it ends so.
When a card is asked for, its name or first letters will do.
Also: look, undo, rules, help, quit."""
_OWN_WORDS = {"look", "hint", "rate", "undo", "rules", "help", "quit", "say", "show_hand"}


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
    def hint(self, view: View, alternatives: int, rate: Command | None) -> Mapping[str, Any]:
        """As the service gives it."""


def decide(view: View, seat: Seat, out: TextIO) -> None:
    """Returns once the game has changed. Raises `Quit`."""
    # Bots' prints are sent elsewhere, but line editing needs the real stdout.
    with redirect_stdout(out):
        _ask(view, seat)


def regrets_the_end(out: TextIO) -> bool:
    """A mistyped card may have ended a game with manual draws."""
    with redirect_stdout(out), suppress(EOFError):
        return input("\nPress Enter to finish, or undo> ").strip().lower() == "undo"
    return False


def _ask(view: View, seat: Seat) -> None:
    _complete_from(view)
    _print(f"\n{awaited_text(view) if view.reveal else view.text()}")
    asked = "card" if view.reveal else f"seat {view.you}"
    while True:
        try:
            line = input(f"{asked} (or help)> ").strip()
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
        case words if view.reveal and words.partition(" ")[0] in ("hint", "rate"):
            raise Refused("name the card first")
        case words if asked := re.fullmatch(r"hint(?: +(\d{1,4}))?", words):
            _tell_hint(seat.hint(view, min(int(asked[1] or 0), MOST_ALTERNATIVES), None))
        case words if words.partition(" ")[0] == "rate":
            last = parse(line[len("rate") :].strip() or "end_actions", view.legal)
            _tell_rating(seat.hint(view, 0, last).get("rating"))
        case "undo":
            seat.undo(view)
            return True
        case _:
            seat.play(view, _card(line, view) if view.reveal else parse(line, view.legal))
            return True
    return False


def _card(line: str, view: View) -> Command:
    assert view.reveal is not None
    typed = as_id(line).removeprefix("reveal_")
    if line.startswith("{") or typed.startswith("say_") or "=" in line:
        return parse(line)
    for cards in (view.reveal.expected, view.reveal.unexpected) if typed not in ANY_CARD else ():
        if len(fitting := [card for card in cards if card.startswith(typed)]) > 1:
            raise Refused(f"that could be {' or '.join(fitting)}")
        if fitting:
            return Reveal(fitting[0])
    return parse({"type": "reveal", "card": typed})


def _tell_hint(hint: Mapping[str, Any]) -> None:
    for number, plan in enumerate(hint.get("alternatives") or (), 1):
        _print(f"{number}. {_steps(plan['plan'])}{_odds(plan)}\n   {plan['reason'] or ''}")
    if not hint.get("alternatives"):
        _print(f"Hint: {_steps([hint['command']])}{_odds(hint)}\n{hint['reason'] or ''}")


def _tell_rating(rating: Mapping[str, Any] | None) -> None:
    if rating is None:
        raise Refused("only the planner rates a turn, and only during its actions")
    _print(f"Your turn{_odds(rating)}")
    if rating["better"]:
        _print(f"Better: {_steps(rating['better'])} ({rating['best_win_chance']:.0%})")
    else:
        _print("No clearly better turn was found.")


def _steps(plan: list[Any]) -> str:
    return "; ".join(command_text(parse(command)) for command in plan)


def _odds(plan: Mapping[str, Any]) -> str:
    return "" if plan["win_chance"] is None else f" (chance of winning: {plan['win_chance']:.0%})"


def _complete_from(view: View) -> None:
    def complete(start: str, index: int) -> str | None:
        before = readline.get_line_buffer()[: readline.get_begidx()]
        words = completions("reveal" if view.reveal else before, view.legal) | (
            set() if before.strip() else _OWN_WORDS
        )
        fitting = sorted(word for word in words if word.startswith(start.lower()))
        return f"{fitting[index]} " if index < len(fitting) else None

    readline.set_completer(complete)
    readline.set_completer_delims(" ,:")
    is_libedit = "libedit" in (readline.__doc__ or "")
    readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")


def _print(text: str) -> None:
    say(text.rstrip(), sys.stdout)
