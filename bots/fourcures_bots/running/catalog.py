"""The bots that have a name. Listing them, and what they declare, imports none of them here."""

import json
import subprocess
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any, cast

from fourcures_engine.core.options import Variant
from fourcures_engine.wire.suggestions import nearest, quoted, way_out

from ..bot import Bot
from ..errors import BotLoadError, own_traceback, summary
from ..planner.parameters import PARAMETERS
from ..traits import Traits
from .specs import Spec, parse

ENTRY_POINT_GROUP = "fourcures.bots"
_ASKING_SECONDS = 60


@dataclass(frozen=True, slots=True)
class BotInfo:
    name: str
    description: str


_PLANNER = Traits(parameters=PARAMETERS)
# A test holds these traits to what the classes declare.
_BUILT_IN = {
    "planner-deep": (
        "The strongest bot: the planner with a search many times as long.",
        "fourcures_bots.planner.bot:DeepPlanner",
        _PLANNER,
    ),
    "planner": (
        "Searches each turn and judges the outcomes by a network. Quick enough for tournaments.",
        "fourcures_bots.planner.bot:Planner",
        _PLANNER,
    ),
    "planner-fast": (
        "The planner with a smaller search: quicker, and weaker.",
        "fourcures_bots.planner.bot:FastPlanner",
        _PLANNER,
    ),
    "heuristic": (
        "A rule-based teammate that cures, treats, builds and hands cards over.",
        "fourcures_bots.heuristic:Heuristic",
        Traits(),
    ),
    "random": (
        "Picks any legal command. A baseline.",
        "fourcures_bots.random_bot:RandomBot",
        Traits(),
    ),
}
RECOMMENDED = tuple(_BUILT_IN)
"""The built-in bots, the one to recommend first. Each plays every variant."""


def offered() -> tuple[BotInfo, ...]:
    """The built-in bots, the one to recommend first, and then the installed plug-ins."""
    return tuple(info for info, _ in _entries().values())


def is_offered(name: str) -> bool:
    return name in _entries()


def is_built_in(spec: str) -> bool:
    return _named(spec).target in _BUILT_IN


def entry_point(spec: str) -> EntryPoint:
    """Where a named bot's class is. Raises `BotLoadError` for an unknown name."""
    name, entries = _named(spec).target, _entries()
    if name.startswith("@"):
        where = "in hosted games, and in tournaments that are started over HTTP"
        raise BotLoadError(f"{quoted(name)} would be a remote entrant, which plays only {where}")
    if name not in entries:
        guess = nearest(name, entries)
        hint = f"did you mean {guess}?" if guess else f"use one of {', '.join(entries)}"
        raise BotLoadError(f"there is no bot named {quoted(name)}; {hint}")
    return entries[name][1]


def traits(spec: str) -> Traits:
    """What a named bot declares. Raises `BotLoadError` for an unknown name."""
    name = entry_point(spec).name
    return _BUILT_IN[name][2] if name in _BUILT_IN else _plug_in_traits(name)


def require_declared(spec: str) -> None:
    """For a stranger's input: a name, with only its declared arguments. Raises `BotLoadError`."""
    name = entry_point(spec).name
    for keyword, value in _named(spec).keywords().items():
        declared = {parameter.name: parameter for parameter in traits(name).parameters}
        if keyword not in declared:
            hint = way_out(keyword, declared) if declared else "it declares none"
            raise BotLoadError(f"{name} has no parameter {quoted(keyword)}; {hint}")
        if not declared[keyword].allows(value):
            wanted = declared[keyword].span()
            raise BotLoadError(f"{name}'s {keyword} must be {wanted}, not {quoted(value)}")


def require_able(bot: str, declared: Traits, variant: Variant) -> None:
    """Raises `BotLoadError`."""
    if lacking := declared.lacks(variant):
        raise BotLoadError(f"{bot} cannot play with {', '.join(lacking)}; the built-in bots can")


def load_named(spec: str) -> Bot:
    """A new instance of a bot on offer, and never a file or a program. Raises `BotLoadError`."""
    if is_built_in(spec):
        require_declared(spec)
    return instantiate(spec, entry_point(spec).load, _named(spec).keywords())


def instantiate(
    label: str, find_class: Callable[[], object], keywords: Mapping[str, Any] | None = None
) -> Bot:
    """Runs a bot's import and its constructor, either of which may do anything."""
    try:
        found = find_class()
        if keywords and not callable(found):
            raise BotLoadError(f"{label} is not a class, so it takes no arguments")
        bot = found(**keywords or {}) if callable(found) else found
    except (BotLoadError, KeyboardInterrupt):
        raise
    except BaseException as error:
        cause = f"cannot load {label}: it {summary(error)}\n{own_traceback(error)}"
        raise BotLoadError(cause) from error
    if not callable(getattr(bot, "choose", None)):
        raise BotLoadError(f"{label} is not a bot: it has no method choose(view, rng)")
    Traits.of(bot)  # It raises.
    return cast(Bot, bot)


def _named(spec: str) -> Spec:
    if not is_offered(spec) and (parsed := parse(spec)).kind == "name":
        return parsed
    return Spec("name", spec)


@cache
def _plug_in_traits(name: str) -> Traits:
    """Asked in a process of its own, since its import may be heavy or fatal."""
    argv = [sys.executable, "-P", "-m", f"{__package__}.plug_in_traits", entry_point(name).value]
    try:
        told = subprocess.run(
            argv, input=json.dumps(sys.path).encode(), capture_output=True, timeout=_ASKING_SECONDS
        )
        return Traits.from_json(json.loads(told.stdout))
    except (subprocess.TimeoutExpired, ValueError):
        return Traits()  # Whoever loads it will say what is wrong.


@cache
def _entries() -> Mapping[str, tuple[BotInfo, EntryPoint]]:
    entries = {
        name: (BotInfo(name, description), EntryPoint(name, target, ENTRY_POINT_GROUP))
        for name, (description, target, _) in _BUILT_IN.items()
    }
    for plug_in in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        summaries = plug_in.dist.metadata.get_all("Summary") if plug_in.dist else None
        info = BotInfo(plug_in.name, summaries[0] if summaries else "A plug-in.")
        entries.setdefault(plug_in.name, (info, plug_in))
    return entries
