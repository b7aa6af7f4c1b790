"""Over HTTP a bot is a name from the catalog, never a file or a program."""

from collections.abc import Callable, Sequence

from fourcures_bots.errors import BotLoadError
from fourcures_bots.running import catalog
from fourcures_engine.core.options import Options, SeatChoice, Variant
from fourcures_engine.core.refusals import Malformed, coded
from fourcures_engine.play.setup import start
from fourcures_engine.wire.suggestions import quoted, unknown
from fourcures_table.entrant_seats import entrant_of

BOTH_SIDES = "an entrant sees all its seats' hands, so it cannot play both sides"
Hiding = Callable[[Sequence[SeatChoice]], tuple[int, ...]]
"""Gives the seats whose bots' hands stay hidden at the deal."""


def names() -> list[str]:
    """Strongest first."""
    return [bot.name for bot in catalog.offered()]


def require_offered(spec: str, path: str, variant: Variant | None = None) -> None:
    """A name, with only the arguments that it declares, of a bot that can play the variant."""
    if spec.startswith("@"):
        return  # An entrant: its route has asked whether the caller may seat it.
    name = spec if spec in names() else spec.partition("(")[0]
    if name not in names():
        raise Malformed([(path, unknown(f"{quoted(name)} is not a bot on offer", name, names()))])
    try:
        if spec != name:
            catalog.require_declared(spec)
        if variant and variant.parts:
            catalog.require_able(name, catalog.traits(name), variant)
    except BotLoadError as error:
        raise Malformed([(path, coded(str(error), "unfit_bot", text=spec))]) from None


def can_play(spec: str, variant: Variant) -> bool:
    """Of a record's label. Never an entrant, which nobody may seat by merely naming it there."""
    try:
        require_offered(spec, "", variant)
    except Malformed:
        return False
    return not spec.startswith("@")


def hides_hand(spec: str) -> bool:
    """An entrant says for itself, when it comes, that it will show its hand."""
    return not (catalog.is_offered(spec.partition("(")[0]) and catalog.traits(spec).shows_hand)


def hiding(
    showing: Callable[[list[str]], set[str]], seats: Sequence[SeatChoice]
) -> tuple[int, ...]:
    """`showing` picks the entrants that have said so lately: they show at the deal, as any bot."""
    shown = showing([name for seat in seats if (name := entrant_of(seat.bot))])
    hidden = {
        s.bot for s in seats if s.bot and hides_hand(s.bot) and entrant_of(s.bot) not in shown
    }
    return tuple(index for index, seat in enumerate(seats) if seat.bot in hidden)


def require_one_side(options: Options, bots: Sequence[str | None], path: str, dealt: bool) -> None:
    """Takes each seat's bot. A hosted one remembers nothing from seat to seat; an entrant may."""
    in_several = {bot for bot in bots if entrant_of(bot) and bots.count(bot) > 1}
    if not (in_several and options.variant.challenges):
        return
    for rival in start(options).state.rivals:
        if dealt or options.position or options.seats[rival].role:
            if bots[rival] in in_several:
                raise Malformed([(path, BOTH_SIDES)])
        # Whether it is refused must not hang on the seed.
        elif any(not options.seats[n].role and bot in in_several for n, bot in enumerate(bots)):
            raise Malformed([(path, f"{BOTH_SIDES}; give another seat the role bio_terrorist")])
