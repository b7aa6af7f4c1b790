"""What anybody needs in order to repeat a tournament: `manifest.json`."""

from collections.abc import Iterator, Mapping
from importlib.metadata import version
from typing import Any

import orjson

from fourcures_bots.loading import fingerprint, identity

from .options import plan_to_json
from .plan import Plan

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
    identities = {bot["bot"]: bot["identity"] for bot in then["bots"]}
    for bot in now["bots"]:
        if identities.get(bot["bot"], bot["identity"]) != bot["identity"]:
            yield f"the bot {bot['bot']} has changed (its hash differs)"
    if then["version"] != now["version"]:
        yield f"fourcures was version {then['version']} and is now {now['version']}"


def _shown(value: object) -> str:
    return "the default" if value is None else orjson.dumps(value).decode()
