"""Dealing a mix of training games, and playing them on several threads."""

import functools
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any

import numpy as np

from fourcures_engine.wire.options import options_from_json
from fourcures_sim.model.dealing import Deal
from fourcures_sim.model.from_options import deal_of
from fourcures_sim.model.state import WON

from ..search.workspace import Workspace
from .samples import Group
from .selfplay import GROUPS_A_GAME, Match, play_matches

_GAMES_A_TASK = 10
_EXPANSIONS = ("on_the_brink", "in_the_lab")


@dataclass(frozen=True)
class Kind:
    """A kind of game, with its share of the mix and the shares of its settings."""

    share: float
    seats: Mapping[int, float]
    """The players' alone."""
    epidemics: Mapping[int, float]
    parts: tuple[str, ...] = ()
    """Its expansions, challenges and mode."""
    event_cards: bool = True
    private: bool = False


def deal(count: int, mix: Sequence[Kind], rng: np.random.Generator) -> Any:
    """These deals come from the model's own shuffle, so no seed of a real game is among them."""
    matches = Match.zeros(count)
    for number, chosen in enumerate(_choose(dict(enumerate(k.share for k in mix)), count, rng)):
        kind = mix[chosen]
        seats, epidemics = (
            int(_choose(shares, 1, rng)[0]) for shares in (kind.seats, kind.epidemics)
        )
        matches["deal"][number] = _deal_of(
            kind.parts, seats, epidemics, kind.event_cards, kind.private
        )
    matches["luck"] = rng.integers(1 << 62, size=count)
    return matches


@functools.cache
def _deal_of(
    parts: tuple[str, ...], players: int, epidemics: int, events: bool, private: bool
) -> Deal:
    options = {
        "seats": [{}] * (players + ("bio_terrorist" in parts)),
        "epidemics": epidemics,
        "hands": "private" if private else "open",
        "expansions": [part for part in parts if part in _EXPANSIONS],
        "challenges": [part for part in parts if part not in (*_EXPANSIONS, "solo")],
        "mode": "solo" if "solo" in parts else "standard",
    }
    variant = options_from_json(options | ({} if events else {"event_cards": []})).variant
    return deal_of(variant, [None] * players)


def _choose(shares: Mapping[int, float], count: int, rng: np.random.Generator) -> Any:
    return rng.choice(list(shares), count, p=np.array([*shares.values()]) / sum(shares.values()))


def play(workspaces: Sequence[Workspace], matches: Any) -> Any:
    """Play the matches, a thread for each workspace, and return their groups in order."""
    idle: SimpleQueue[Workspace] = SimpleQueue()
    for workspace in workspaces:
        idle.put(workspace)

    def play_share(start: int) -> Any:
        share, workspace = matches[start : start + _GAMES_A_TASK], idle.get()
        groups: Any = np.empty(len(share) * GROUPS_A_GAME, Group.dtype)
        try:
            return groups[: play_matches(workspace, share, groups)]
        finally:
            idle.put(workspace)

    with ThreadPoolExecutor(len(workspaces)) as threads:
        shares = list(threads.map(play_share, range(0, len(matches), _GAMES_A_TASK)))
    # Joined as raw bytes, which is many times faster than field by field.
    return np.concatenate([share.view(np.uint8) for share in shares]).view(Group.dtype)


def share_won(matches: Any) -> float:
    return float((matches["state"]["status"] == WON).mean())
