"""A Monte Carlo search: each legal action is tried in sampled games, and the outcomes are judged.

fourcures tournament examples/search_bot.py:SearchBot heuristic --games 40 --out results
"""

import numpy as np

from fourcures import Batch, Bot, Encoding, load_bot

ENCODING = Encoding(version=1)
END_ACTIONS = ENCODING.action_names.index("end_actions")


class SearchBot(Bot):
    shows_hand = True
    can_play = ("on_the_brink", "virulent_strain", "mutation")

    def __init__(self, samples=8, finalists=3):
        self.samples, self.finalists = samples, finalists
        self.stand_in = load_bot("heuristic")
        Batch(1).judge()  # Compiles, the first time, before any move's clock runs.

    def choose(self, view, rng):
        if view.phase == "consent" or view.declined:  # A batch takes consent as granted.
            return self.stand_in.choose(view, rng)
        games = Batch.sample(view, self.samples, rng)

        def policy(observation, mask):
            # A few lucky draws would make giving up actions look good.
            mask[END_ACTIONS] &= not view.actions_left or mask.sum() == 1
            actions = np.flatnonzero(mask)
            if len(actions) > self.finalists:
                actions = actions[np.argsort(-chances(games.copy([0]), actions))[: self.finalists]]
            best = actions[chances(games, actions).argmax()]
            games.step(np.full(len(games), best))  # Some commands take several actions.
            return best

        return ENCODING.command(view, policy)


def chances(games, actions):
    """Each action's mean chance of winning. All meet the same cards, so less is left to luck."""
    trials = games.copy(np.tile(np.arange(len(games)), len(actions)))
    trials.step(np.repeat(actions, len(games)))
    trials.play_out(turns=0)  # Finishes, at random, a command that the action only began.
    return trials.judge().reshape(len(actions), -1).mean(axis=1)
