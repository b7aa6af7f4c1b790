"""One game between bots, in this process."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from fourcures_engine.core.commands import ShowHand
from fourcures_engine.core.events import Event
from fourcures_engine.core.pieces import FEWEST_SEATS, MAX_SEATS, MIN_SEATS, MOST_SEATS
from fourcures_engine.core.refusals import Malformed
from fourcures_engine.core.view import View
from fourcures_engine.game import Game, make_move, next_bot_seed, state_of
from fourcures_table.loop import Answer

from .bot import Bot
from .running import catalog
from .running.decision import ask_or_play_safe
from .running.loading import loaded
from .running.specs import BotLike, label
from .traits import Traits

Asker = Callable[[Bot, View, int], Answer]


def play(bots: Sequence[BotLike], **options: Any) -> Game:
    """Plays one game to its end, a bot for each seat, with the options of `Game`.

    A bot is an instance, a class, a name, "FILE.py:Class" or "exec:COMMAND". One that raises or
    answers illegally is logged (to `fourcures.bots`), and a safe move is played for it.
    """
    game = new_game(bots, **options)
    with loaded(bots) as team:
        require_able(game, team, [label(bot) for bot in bots])
        for _ in play_out(game, team):
            pass
    return game


def play_out(
    game: Game, bots: Sequence[Bot], ask: Asker = ask_or_play_safe
) -> Iterator[list[Event]]:
    """Plays to the end, giving each move's events. With `decision.ask`, a fault stops the game."""
    for seat in showing_hands(game, [Traits.of(bot).shows_hand for bot in bots]):
        yield make_move(game, seat, ShowHand())
    while waiting := game.waiting_for:
        seat = waiting[0]
        answer = ask(bots[seat], game.view(seat), next_bot_seed(game, seat))
        yield make_move(game, seat, answer.commands[0])


def showing_hands(game: Game, willing: Sequence[bool]) -> list[int]:
    """The seats that show their hands before a game's first move."""
    if not any(willing) or (state := state_of(game)).variant.talk == "none":
        return []
    return [seat for seat in state.players if willing[seat] and not state.hand_open[seat]]


def require_able(game: Game, bots: Sequence[Bot], names: Sequence[str]) -> None:
    """Raises `BotLoadError` for a bot that declares it cannot play this variant."""
    for bot, name in zip(bots, names, strict=True):
        catalog.require_able(name, Traits.of(bot), state_of(game).variant)


def new_game(bots: Sequence[BotLike], **options: Any) -> Game:
    """A game with a seat for each bot, labelled with it. Raises `Malformed`."""
    if not isinstance(bots, Sequence) or isinstance(bots, str):
        raise Malformed([("bots", 'expected one for each seat, like ["heuristic", "random"]')])
    # What an expansion allows is for the engine to say.
    least, most = (
        (FEWEST_SEATS, MOST_SEATS) if options.get("expansions") else (MIN_SEATS, MAX_SEATS)
    )
    if not least <= len(bots) <= most:
        cause = f"a game takes {least} to {most}, one for each seat, not {len(bots)}"
        if FEWEST_SEATS <= len(bots) <= MOST_SEATS:
            cause += "; an expansion allows more numbers"
        raise Malformed([("bots", cause)])
    seats = options.get("seats")
    if seats is None or seats == len(bots):
        seats = [{}] * len(bots)
    position = options.get("position")
    for given in (seats, position.get("seats") if isinstance(position, Mapping) else None):
        count = len(given) if isinstance(given, list | tuple) else given
        if type(count) is int and count != len(bots):
            raise Malformed([("bots", f"there are {len(bots)} bots for {count} seats")])
    if isinstance(seats, list | tuple):
        seats = [
            {"bot": label(bot), **seat} if isinstance(seat, Mapping) else seat
            for seat, bot in zip(seats, bots, strict=True)
        ]
    return Game(**options | {"seats": seats})
