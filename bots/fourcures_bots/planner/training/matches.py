"""Dealing a mix of training games, and playing them on several threads."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from fourcures_bots.planner.training.selfplay import MAX_SAMPLES_A_GAME, Match, Sample, play_matches
from fourcures_sim.tables import ALL_EVENT_CARDS

from ..search.workspace import Workspace

# Hard settings teach the most: an easy game is won whatever the network thinks.
_SEATS = {2: 0.3, 3: 0.3, 4: 0.4}
_EPIDEMICS = {4: 0.15, 5: 0.3, 6: 0.55}
_WITHOUT_EVENT_CARDS = 0.1


def deal(count: int, private: bool, rng: np.random.Generator) -> Any:
    """These deals come from the model's own shuffle, so no seed of a real game is among them."""
    matches = Match.zeros(count)
    matches["seats"] = rng.choice(list(_SEATS), count, p=list(_SEATS.values()))
    shares = None if private else list(_EPIDEMICS.values())
    matches["epidemics"] = rng.choice(list(_EPIDEMICS), count, p=shares)
    matches["event_cards"] = np.where(rng.random(count) < _WITHOUT_EVENT_CARDS, 0, ALL_EVENT_CARDS)
    matches["private"] = private
    matches["luck"] = rng.integers(1 << 62, size=count)
    return matches


def play(workspaces: list[Workspace], matches: Any, decay: float) -> Any:
    """Play the matches, a thread for each workspace, and return their samples in order."""

    def play_share(workspace: Workspace, share: Any) -> Any:
        samples = Sample.zeros(len(share) * MAX_SAMPLES_A_GAME)
        return samples[: play_matches(workspace, share, samples, decay)]

    with ThreadPoolExecutor(len(workspaces)) as threads:
        shares = list(threads.map(play_share, workspaces, np.array_split(matches, len(workspaces))))
    # Joined as raw bytes, which is many times faster than field by field.
    return np.concatenate([share.view(np.uint8) for share in shares]).view(Sample.dtype)
