"""Which earlier releases' tournaments today's code may play on.

A built-in bot's hash changes with any edit of its files, even one that changes no move. Those that
still play as they did are listed here, and tests/tournaments/test_upgrade.py holds each to games
that its release played. Take a bot off the list when it plays differently.
"""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from fourcures_bots.catalog import entry_point, offered

SAME_RULES = frozenset({"0.1.0"})
"""Versions in which a seed and the same moves give the same game as now."""

_PLANNERS = "8328ea95acfc59609557aab7c7fbd55f4e32585414f35164aa8aa39c741b9568"
SAME_PLAY = {
    ("random", "4188511385cd7ae2647c418623dd764afbed76e39b30cba84b26bd7b476542d8"),
    ("heuristic", "5b084325f551fe1ca6306ead5f363012b8d619cd67ab1eb8ebdbc7083d535c4f"),
    ("planner", _PLANNERS),
    ("planner-fast", _PLANNERS),
    ("planner-deep", _PLANNERS),
}


def has_same_rules(earlier_version: str) -> bool:
    return earlier_version in SAME_RULES or earlier_version == version("fourcures")


def still_plays_as(entry: Mapping[str, Any]) -> bool:
    """Whether today's built-in bot may stand in for this entry of a manifest's `bots`."""
    return (entry["bot"], entry.get("sha256")) in SAME_PLAY


def is_built_in(bot: str) -> bool:
    named = any(info.name == bot for info in offered())
    return named and entry_point(bot).module.startswith("fourcures_bots.")
