"""Dealing a mix of training games, and playing them on several threads."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from fourcures_bots.planner.atlas import ALL_EVENTS
from fourcures_bots.planner.mind import Mind
from fourcures_bots.planner.training.selfplay import MAX_LESSONS_A_GAME, Lesson, Match, play_matches

# Hard settings teach the most: an easy game is won whatever the network thinks.
_SEATS = {2: 0.3, 3: 0.3, 4: 0.4}
_EPIDEMICS = {4: 0.15, 5: 0.3, 6: 0.55}
_WITHOUT_EVENTS = 0.1


def deal(count: int, private: bool, rng: np.random.Generator) -> Any:
    """These deals come from the model's own shuffle, so no seed of a real game is among them."""
    matches = Match.zeros(count)
    matches["seats"] = rng.choice(list(_SEATS), count, p=list(_SEATS.values()))
    shares = None if private else list(_EPIDEMICS.values())
    matches["epidemics"] = rng.choice(list(_EPIDEMICS), count, p=shares)
    matches["events"] = np.where(rng.random(count) < _WITHOUT_EVENTS, 0, ALL_EVENTS)
    matches["private"] = private
    matches["luck"] = rng.integers(1 << 62, size=count)
    return matches


def play(minds: list[Mind], matches: Any, decay: float) -> Any:
    """Play the matches, a thread for each of the like minds, and return their lessons in order."""

    def play_share(mind: Mind, share: Any) -> Any:
        lessons = Lesson.zeros(len(share) * MAX_LESSONS_A_GAME)
        return lessons[: play_matches(mind, share, lessons, decay)]

    with ThreadPoolExecutor(len(minds)) as threads:
        shares = list(threads.map(play_share, minds, np.array_split(matches, len(minds))))
    # Joined as raw bytes, which is many times faster than field by field.
    return np.concatenate([share.view(np.uint8) for share in shares]).view(Lesson.dtype)
