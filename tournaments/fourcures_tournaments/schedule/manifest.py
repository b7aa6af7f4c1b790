"""What anybody needs in order to repeat a tournament: `manifest.json`."""

from collections.abc import Iterator, Mapping
from importlib.metadata import version
from typing import Any

import orjson

from fourcures_bots.catalog import is_built_in
from fourcures_bots.loading import fingerprint, identity

from .options import plan_to_json
from .plan import Plan
from .releases import has_same_rules, still_plays_as

MANIFEST_FORMAT = 1


def manifest(plan: Plan, tournament_id: str) -> dict[str, Any]:
    """Runs none of the bots' code. Raises `BotLoadError`."""
    return {
        "format": MANIFEST_FORMAT,
        "id": tournament_id,
        "version": version("fourcures"),
        "seed": plan.seed,
        "options": plan_to_json(plan),
        "settings": [setting.to_json() for setting in plan.settings],
        "bots": [
            {"bot": bot, "sha256": fingerprint(bot), "identity": identity(bot)} for bot in plan.bots
        ],
    }


def changes(then: Mapping[str, Any], now: Mapping[str, Any]) -> Iterator[str]:
    """What keeps the second from being the same tournament as the first."""
    for name, value in now["options"].items():
        if (earlier := then["options"].get(name)) != value:
            yield f"{name} was {_shown(earlier)} and is now {_shown(value)}"
    for entry in changed_bots(then, now):
        if not is_built_in(entry["bot"]):
            yield f"the bot {entry['bot']} has changed (its hash differs)"


def upgrades(then: Mapping[str, Any], now: Mapping[str, Any]) -> Iterator[str]:
    """What has changed in fourcures itself, so that the first can be read but not played on."""
    for entry in changed_bots(then, now):
        if is_built_in(entry["bot"]) and not still_plays_as(entry):
            yield f"the built-in bot {entry['bot']} has changed"
    if not has_same_rules(then["version"]):
        yield f"fourcures was version {then['version']} and is now {now['version']}"


def changed_bots(then: Mapping[str, Any], now: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """The first's entries for the bots whose code is now another."""
    today = {entry["bot"]: entry["identity"] for entry in now["bots"]}
    return [e for e in then["bots"] if today.get(e["bot"], e["identity"]) != e["identity"]]


def _shown(value: object) -> str:
    return "the default" if value is None else orjson.dumps(value).decode()
