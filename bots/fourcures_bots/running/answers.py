"""Whether what a bot answered is a legal move."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import COLOR_OF
from fourcures_engine.core.refusals import Malformed, Refusal
from fourcures_engine.core.signals import SAYS_PER_TURN
from fourcures_engine.core.view import View
from fourcures_engine.game import Game
from fourcures_engine.wire.commands import command_from_json, command_to_json
from fourcures_engine.wire.suggestions import quoted
from fourcures_table.turns import MOST_COMMANDS

from ..errors import BotFault


def checked_turn(answer: object, view: View) -> tuple[cmd.Command, ...]:
    """The first is legal. The others are well formed, and for the table to judge."""
    if not isinstance(answer, list | tuple) or not 0 < len(answer) <= MOST_COMMANDS:
        cause = f"answered {quoted(answer)}, which is not a list of 1 to {MOST_COMMANDS} commands"
        raise BotFault("illegal", cause)
    if len(answer) == 1:
        return (checked(answer[0], view),)
    commands = checked(answer[0], view), *(_well_formed(_command(each)) for each in answer[1:])
    if len(says := [each for each in commands if type(each) is cmd.Say]) > view.says_left:
        raise _no_say_left(says[-1])
    return commands


def checked(answer: object, view: View) -> cmd.Command:
    for listed in view.legal:
        if listed is answer:
            return listed
    command = _command(answer)
    if type(command) is cmd.Say:
        return _checked_say(command, view)
    kind = type(command)
    for listed in view.legal:
        if type(listed) is kind and listed == command:
            return listed  # The engine's own copy, since `pawn=1.0` equals `pawn=1`.
    return _allowed_though_unlisted(command, view)


def _command(answer: object) -> cmd.Command:
    if not isinstance(answer, cmd.Command):
        if not isinstance(answer, (dict, Mapping)):
            raise BotFault("illegal", f"answered {quoted(answer)}, which is not a command")
        try:
            answer = command_from_json(answer)
        except Malformed as error:
            raise BotFault("illegal", f"answered with no command: {error}") from None
    if type(answer) in (cmd.ShowHand, cmd.Withdraw):
        cause = f"answered {answer.type}, which is illegal for a bot: it decides nothing"
        raise BotFault("illegal", cause)
    return answer


def _well_formed(command: cmd.Command) -> cmd.Command:
    try:
        return command_from_json(command_to_json(command))
    except (Malformed, TypeError, AttributeError) as error:
        raise illegal(command, error) from None


def _allowed_though_unlisted(command: Any, view: View) -> cmd.Command:
    """Another order, `until` or a default spelled out; else the engine says what is wrong."""
    if command == cmd.Pass("turn_end") and cmd.Pass() in view.legal:
        return cmd.Pass("turn_end")
    if view.phase == "forecast" and type(command) in map(type, view.legal):
        shown, order = view.forecast or (), getattr(command, "order", ())
        if len(order) == len(shown) and all(card in order for card in shown):
            arranged: cmd.Command = type(command)(tuple(shown[shown.index(c)] for c in order))
            return arranged
    default = "pawn" if isinstance(command, cmd.Travel) else "holder"
    if getattr(command, default, None) == view.you:
        return checked(replace(command, **{default: None}), view)
    _try_out(command, view)
    raise illegal(command, "it is not among the view's legal commands")


def _checked_say(say: cmd.Say, view: View) -> cmd.Command:
    if not view.says_left and view.options.talk != "none":
        raise _no_say_left(say)
    if view.says_left and _is_plainly_sound(say, view):
        return say
    _try_out(read := _well_formed(say), view)
    return read


def _no_say_left(say: cmd.Say) -> BotFault:
    return illegal(say, f"it has no say left; a player's bot has {SAYS_PER_TURN} a turn")


def _is_plainly_sound(say: cmd.Say, view: View) -> bool:
    """Spares the usual signals a sampled game, which costs as much as a dozen moves."""
    match say:
        case cmd.Say("collecting", str(color), None, None, None, None):
            return view.diseases.get(color) == "active"
        case cmd.Say("treat", None, None, str(city), None, None):
            return city in COLOR_OF
        case cmd.Say("meet" | "treat", None, seat, str(city), None, None) if type(seat) is int:
            is_teammate = seat != view.you and 0 <= seat < len(view.seats)
            return is_teammate and city in COLOR_OF and not view.options.challenges
    return False


def _try_out(command: Any, view: View) -> None:
    assert view.you is not None
    try:
        Game.sample(view, Random(0)).play(view.you, command)
    except Refusal as refusal:
        raise illegal(command, refusal) from None


def illegal(command: Any, cause: object) -> BotFault:
    name = getattr(command, "type", type(command).__name__)
    return BotFault("illegal", f"answered with an illegal {name}: {cause}")
