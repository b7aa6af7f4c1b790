"""Dealing a mix of training games, and playing them on several threads."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any

import numpy as np

from fourcures_sim import tables
from fourcures_sim.model.state import WON

from ..search.workspace import Workspace
from .samples import Group
from .selfplay import GROUPS_A_GAME, Match, play_matches

_GAMES_A_TASK = 10


@dataclass(frozen=True)
class Kind:
    """A kind of game, with its share of the mix and the shares of its settings."""

    share: float
    seats: Mapping[int, float]
    epidemics: Mapping[int, float]
    event_cards: bool = True
    on_the_brink: bool = False
    virulent: bool = False
    mutation: bool = False
    private: bool = False


def deal(count: int, mix: Sequence[Kind], rng: np.random.Generator) -> Any:
    """These deals come from the model's own shuffle, so no seed of a real game is among them."""
    matches = Match.zeros(count)
    kinds = _choose(dict(enumerate(kind.share for kind in mix)), count, rng)
    for number, kind in enumerate(mix):
        deals = matches["deal"][kinds == number]
        deals["seats"] = _choose(kind.seats, len(deals), rng)
        deals["epidemics"] = _choose(kind.epidemics, len(deals), rng)
        pool = tables.ALL_EVENT_CARDS if kind.on_the_brink else tables.BASE_EVENT_CARD_MASK
        if kind.event_cards:
            deals["event_cards"] = pool
            deals["event_count"] = 2 * deals["seats"] if kind.on_the_brink else pool.bit_count()
        deals["roles"] = tables.ALL_ROLES if kind.on_the_brink else tables.BASE_ROLE_MASK
        deals["private"] = ((1 << deals["seats"]) - 1) * kind.private
        deals["virulent"], deals["mutation"] = kind.virulent, kind.mutation
        matches["deal"][kinds == number] = deals
    matches["luck"] = rng.integers(1 << 62, size=count)
    return matches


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
