"""The bots that have a name. Listing them imports none of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import cast

from fourcures_engine.wire.suggestions import nearest, quoted

from .bot import Bot
from .errors import BotLoadError, own_traceback, summary

ENTRY_POINT_GROUP = "fourcures.bots"


@dataclass(frozen=True, slots=True)
class BotInfo:
    name: str
    description: str


_BUILT_IN = {
    BotInfo(
        "planner", "The strongest bot: it searches each turn and judges the outcomes by a network."
    ): "fourcures_bots.planner.bot:Planner",
    BotInfo(
        "planner-fast", "The planner with a smaller search: quicker, and a little weaker."
    ): "fourcures_bots.planner.bot:FastPlanner",
    BotInfo(
        "planner-deep", "The planner with a larger search: slower, and a little stronger."
    ): "fourcures_bots.planner.bot:DeepPlanner",
    BotInfo(
        "heuristic", "A rule-based teammate that cures, treats, builds and hands cards over."
    ): "fourcures_bots.heuristic:Heuristic",
    BotInfo(
        "random", "Picks any legal command. A baseline."
    ): "fourcures_bots.random_bot:RandomBot",
}


def offered() -> tuple[BotInfo, ...]:
    """The built-in bots, the one to recommend first, and then the installed plug-ins."""
    return tuple(_entries())


def entry_point(name: str) -> EntryPoint:
    """Where a named bot's class is. Raises `BotLoadError` for an unknown name."""
    by_name = {info.name: entry for info, entry in _entries().items()}
    if name not in by_name:
        guess = nearest(name, by_name)
        hint = f"did you mean {guess}?" if guess else f"use one of {', '.join(by_name)}"
        raise BotLoadError(f"there is no bot named {quoted(name)}; {hint}")
    return by_name[name]


def load_named(name: str) -> Bot:
    """A new instance of a bot on offer, and never a file or a program. Raises `BotLoadError`."""
    return instantiate(name, entry_point(name).load)


def instantiate(label: str, find_class: Callable[[], object]) -> Bot:
    """Runs a bot's import and its constructor, either of which may do anything."""
    try:
        found = find_class()
        bot = found() if callable(found) else found
    except (BotLoadError, KeyboardInterrupt):
        raise
    except BaseException as error:
        cause = f"cannot load {label}: it {summary(error)}\n{own_traceback(error)}"
        raise BotLoadError(cause) from error
    if not callable(getattr(bot, "choose", None)):
        raise BotLoadError(f"{label} is not a bot: it has no method choose(view, rng)")
    return cast(Bot, bot)


@cache
def _entries() -> Mapping[BotInfo, EntryPoint]:
    entries = {
        info: EntryPoint(info.name, target, ENTRY_POINT_GROUP) for info, target in _BUILT_IN.items()
    }
    for plug_in in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        if all(info.name != plug_in.name for info in entries):
            summaries = plug_in.dist.metadata.get_all("Summary") if plug_in.dist else None
            entries[BotInfo(plug_in.name, summaries[0] if summaries else "A plug-in.")] = plug_in
    return entries
