"""One game between bots, in this process."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from fourcures_engine.core.events import Event
from fourcures_engine.core.options import Options
from fourcures_engine.core.pieces import FEWEST_SEATS, MAX_SEATS, MIN_SEATS, MOST_SEATS
from fourcures_engine.core.refusals import Malformed
from fourcures_engine.core.view import View
from fourcures_engine.game import Game, options_from
from fourcures_engine.play.record import Record
from fourcures_table.answers import Answer
from fourcures_table.local import LocalTable
from fourcures_table.loop import play_on

from .bot import Bot
from .errors import BotFault
from .running import catalog
from .running.decision import ask_or_play_safe, instead_of
from .running.loading import loaded
from .running.specs import BotLike, label
from .traits import Traits

Asker = Callable[[Bot, View, int], Answer]


def play(bots: Sequence[BotLike], **options: Any) -> Game:
    """Plays one game to its end, a bot for each seat, with the options of `Game`.

    A bot is an instance, a class, a name, "FILE.py:Class" or "exec:COMMAND". One that raises or
    answers illegally is logged (to `fourcures.bots`), and a safe move is played for it.
    """
    chosen = options_for(bots, **options)
    require_seeded(chosen)
    with loaded(bots) as team:
        table = seated(chosen, seats := dict(enumerate(team)))
        deque(play_out(table, seats), maxlen=0)
    return table.game()


def require_seeded(options: Options) -> None:
    if options.variant.draws == "manual":
        cause = "nobody here can name the cards; use Game, a service, or fourcures play"
        raise Malformed([("draws", cause)])


def seated(
    start: Options | Record,
    bots: Mapping[int, Bot],
    people: Iterable[int] = (),
) -> LocalTable:
    """The table, dealt. Raises `BotLoadError` for a bot that cannot play this variant."""
    options = start.options if isinstance(start, Record) else start
    traits = {seat: Traits.of(bot) for seat, bot in bots.items()}
    for seat, declared in traits.items():
        catalog.require_able(str(options.seats[seat].bot), declared, options.variant)
    hiding = tuple(seat for seat, declared in traits.items() if not declared.shows_hand)
    return LocalTable(start, hiding, people)


def play_out(
    table: LocalTable, bots: Mapping[int, Bot], ask: Asker = ask_or_play_safe
) -> Iterator[list[Event]]:
    """Plays while one of these seats is waited for, giving each answer's events."""

    def answer(view: View, rng_seed: int) -> Answer:
        assert view.you is not None
        return ask(bots[view.you], view, rng_seed)

    return play_on(table, answer, lambda view, why: instead_of(BotFault("illegal", why), view))


def options_for(bots: Sequence[BotLike | None], **options: Any) -> Options:
    """With a seat for each entry, labelled with its bot if it has one. Raises `Malformed`."""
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
            _labelled(seat, bot) if isinstance(seat, Mapping) else seat
            for seat, bot in zip(seats, bots, strict=True)
        ]
    return options_from(options | {"seats": seats})


def _labelled(seat: Mapping[str, Any], bot: BotLike | None) -> dict[str, Any]:
    return {**seat, "bot": None if bot is None else seat.get("bot") or label(bot)}
