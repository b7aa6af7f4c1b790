"""A Monte Carlo search: it samples hidden hands, the uses of a card, and the coming draws.

fourcures tournament examples/search_bot.py:SearchBot heuristic --games 40 --out results
"""

import numpy as np

from fourcures import Batch, Bot, Encoding, load_bot

ENCODING = Encoding(version=1)
CLOSE = 0.02  # in chance of winning


class SearchBot(Bot):
    can_play = ("on_the_brink", "virulent_strain", "mutation")
    can_play += ("in_the_lab", "worldwide_panic", "lab", "solo")

    def __init__(self, samples=16, breadth=10):
        self.samples, self.breadth = samples, breadth
        self.stand_in = load_bot("heuristic")
        Batch(1).judge()  # Compiles, the first time, before any move's clock runs.

    def choose(self, view, rng):
        if view.phase == "consent" or view.declined:  # A batch takes consent as granted.
            return self.stand_in.choose(view, rng)
        games, dice = (
            Batch.sample(view, self.samples, rng),
            np.random.default_rng(rng.getrandbits(64)),
        )
        # Until a card is drawn, the samples differ only in hidden hands.
        guesses = 1 if all(seat.hand is not None for seat in view.seats) else min(4, self.samples)

        def policy(observation, mask):
            actions = np.flatnonzero(mask)
            chances = (
                self.chances(*pairs(games, guesses, actions), dice).reshape(-1, guesses).mean(1)
            )
            best = np.argsort(-chances, kind="stable")[:3]
            best = best[chances[best] > chances.max() - CLOSE]
            if len(best) > 1 and view.actions_left == 1:
                chances[best] += after_the_draws(games, actions[best]) / 2
            action = actions[chances.argmax()]
            games.step(np.full(len(games), action))  # Some commands take several actions.
            return action

        return ENCODING.command(view, policy)

    def chances(self, games, actions, dice):
        """Each game's, after its action. A command that this begins is worth its best ending."""
        chances = games.judge(actions)
        games.step(actions)
        masks = games.action_masks() & seen(games)["chosen"].any(1, keepdims=True)
        masks &= dice.random(masks.shape) * masks.sum(1, keepdims=True) < self.breadth
        rows, following = np.nonzero(masks)
        if len(rows):
            np.maximum.at(chances, rows, self.chances(games.copy(rows), following, dice))
        return chances


def after_the_draws(games, actions):
    """Each action's mean chance. All meet the same cards, so less is left to luck."""
    trials, tried = pairs(games, len(games), actions)
    trials.step(tried)
    after = seen(trials)
    if after["chosen"].any() or np.ptp(after["player_deck_size"]):
        return 0  # Some have not reached the draws, so they cannot be compared.
    return trials.judge().reshape(len(actions), -1).mean(1)


def pairs(games, count, actions):
    """A copy of the first games for each action, and each copy's action."""
    return games.copy(np.tile(np.arange(count), len(actions))), np.repeat(actions, count)


def seen(games):
    return ENCODING.fields(games.observations())
