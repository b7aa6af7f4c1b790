"""What anybody needs in order to repeat a tournament: `manifest.json`."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import version
from platform import python_version
from typing import Any

import orjson

from fourcures_bots.errors import BotLoadError
from fourcures_bots.running import catalog
from fourcures_bots.running.fingerprints import fingerprint, identity
from fourcures_bots.running.specs import is_named
from fourcures_bots.traits import Traits
from fourcures_storage import upcasts

from .bot_files import changed_files, files_of
from .options import plan_to_json, stored_plan
from .plan import Plan

MANIFEST_FORMAT = 1
_LIBRARIES = ("numpy", "numba", "llvmlite", "scipy")
Json = Mapping[str, Any]


def manifest(plan: Plan, tournament_id: str) -> dict[str, Any]:
    """Runs none of the bots' code. Raises `BotLoadError`."""
    return {
        "format": MANIFEST_FORMAT,
        "id": tournament_id,
        "version": version("fourcures"),
        "libraries": _libraries(),
        "seed": plan.seed,
        "options": plan_to_json(plan),
        "settings": [setting.to_json() for setting in plan.settings],
        "bots": [bot_entry(plan, bot) for bot in plan.bots],
    }


@cache
def _libraries() -> dict[str, str]:
    """Those that can change a game, or what is made of it."""
    return {"python": python_version(), **{name: version(name) for name in _LIBRARIES}}


def bot_entry(plan: Plan, bot: str) -> dict[str, Any]:
    """Raises `BotLoadError`."""
    if is_remote(bot):
        return {"bot": bot, "sha256": "", "identity": ""}
    entry = {"bot": bot, "sha256": fingerprint(bot), "identity": identity(bot)}
    if not is_named(bot):
        return entry | files_of(bot)
    if catalog.is_built_in(bot):
        catalog.require_declared(bot)
    if plan.expansions:
        require_able(plan, bot, catalog.traits(bot))
    return entry


def require_able(plan: Plan, bot: str, traits: Traits) -> None:
    """Raises `BotLoadError`."""
    is_a_player = any(bot in team for team in plan.members)
    for setting in plan.settings if plan.expansions else ():
        if is_a_player or setting.rival_seat is not None:
            catalog.require_able(bot, traits, setting.options.variant)


def is_remote(bot: str) -> bool:
    return bot.startswith("@") and is_named(bot)


def was_sandboxed(described: Json) -> bool | None:
    """None if it has no file or program."""
    is_moot = all(is_named(entry["bot"]) for entry in described["bots"])
    return None if is_moot else bool(described.get("sandbox"))


def changes(then: Json, now: Json, apart_from: tuple[str, ...] = ()) -> Iterator[str]:
    """What keeps the second from being the same tournament as the first."""
    old, new = (upcasts.tournament_options(each["options"]) for each in (then, now))
    for name in {**new, **old}:
        earlier, value = old.get(name), new.get(name)
        if earlier != value and name not in apart_from:
            was = f"was {_shown(earlier)} and is now {_shown(value)}"
            yield "the position has changed" if name == "position" else f"{name} {was}"
    if {was_sandboxed(then), was_sandboxed(now)} == {True, False}:
        yield f"it was begun with --{'' if then.get('sandbox') else 'no-'}sandbox"
    changed = changed_bots(then, now)
    for entry in then["bots"]:
        if entry in changed and not catalog.is_built_in(entry["bot"]):
            yield f"the bot {entry['bot']} has changed (its hash differs)"
        elif any(entry["bot"] == other["bot"] for other in now["bots"]):
            try:
                files = ", ".join(changed_files(entry, entry["bot"]))
            except BotLoadError as error:
                files = str(error)
            if files:
                yield f"the bot {entry['bot']} has changed, in {files}"


def upgrades(then: Json, now: Json) -> Iterator[str]:
    """What has changed in fourcures itself, so that the first can be read but not played on."""
    for entry in changed_bots(then, now):
        if catalog.is_built_in(entry["bot"]):
            yield f"the built-in bot {entry['bot']} has changed"
    if upcasts.hid_hands(then["version"]):
        variants = (setting.options.variant for setting in stored_plan(then["options"]).settings)
        if any(variant.hands == "private" and variant.talk != "none" for variant in variants):
            yield "bots now show their hands"
    if not has_todays_rules(then):
        yield f"fourcures was version {then['version']} and is now {now['version']}"


def left_behind(then: Json) -> list[str]:
    """The `upgrades` to what is installed here; none if it is the tournament that is the later."""
    built_in = filter(catalog.is_built_in, (entry["bot"] for entry in then["bots"]))
    bots = [{"bot": bot, "identity": identity(bot)} for bot in built_in]
    here = {"version": version("fourcures"), "bots": bots}
    return [] if is_later(then) else [*upgrades(then, here)]


def is_later(described: Json) -> bool:
    """Whether a later release than ours began it."""
    versions = described["version"], version("fourcures")
    theirs, ours = ([*map(int, re.findall(r"\d+", text))] for text in versions)
    return theirs > ours


def changed_bots(then: Json, now: Json) -> list[Json]:
    """The first's entries for the bots whose code is now another."""
    today = {entry["bot"]: entry["identity"] for entry in now["bots"]}
    return [e for e in then["bots"] if e["bot"] in today and not is_bot(e, today[e["bot"]])]


def is_bot(entry: Json, known_as: str) -> bool:
    """Whether a manifest's entry is the bot of this `identity`."""
    return upcasts.bot_identity(entry["identity"]) == upcasts.bot_identity(known_as)


def has_todays_rules(described: Json) -> bool:
    theirs, ours = map(upcasts.tournament_rules, (described["version"], version("fourcures")))
    return theirs == ours


def _shown(value: object) -> str:
    return "the default" if value is None else orjson.dumps(value).decode()
