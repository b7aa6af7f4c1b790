"""Which earlier releases' tournaments today's code may play on.

A built-in bot's hash changes with any edit of its files, even one that changes no move. Those that
still play as they did are listed here, and tests/tournaments/test_upgrade.py holds each to games
that its release played. Take a bot off the list when it plays differently.
"""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

SAME_RULES = frozenset({"0.1.0", "0.2.0"})
"""Versions in which a seed and the same moves give the same game as now."""

SAME_PLAY = {("random", "4188511385cd7ae2647c418623dd764afbed76e39b30cba84b26bd7b476542d8")}


def has_same_rules(earlier_version: str) -> bool:
    return earlier_version in SAME_RULES or earlier_version == version("fourcures")


def still_plays_as(entry: Mapping[str, Any]) -> bool:
    """Whether today's built-in bot may stand in for this entry of a manifest's `bots`."""
    return (entry["bot"], entry.get("sha256")) in SAME_PLAY
