"""The stages of a whole run, and their settings."""

from ..search.effort import Effort, Width
from .mixes import FIRST_GAMES, OPEN_HANDS, PRIVATE_HANDS
from .stages import SelfPlay, Stage, TuneToPropose, TuneToWin
from .training_loop import Schedule


def _effort(judged: tuple[int, int, int], guesses: int) -> Effort:
    return Effort(Width(beam=(6, 3, 2), judged=judged, guesses=guesses))


def _in_silence(rounds: int, first_rate: float, last_rate: float) -> Schedule:
    """The networks have much to unlearn, so results and new samples count for more."""
    effort = Effort(Width(beam=(10, 3, 2), judged=(32, 8, 4), guesses=3))
    return Schedule(rounds, PRIVATE_HANDS, effort, first_rate, last_rate, decay=0.8, averaging=0.08)


RECIPE: tuple[Stage, ...] = (
    TuneToWin(steps=12, deals=120, effort=_effort((1, 1, 1), 2)),
    SelfPlay(
        "Self-play, guided by the score",
        Schedule(200, FIRST_GAMES, _effort((20, 8, 5), 3), 1e-3, 3e-4, guided_rounds=80),
    ),
    TuneToPropose(steps=20, deals=600, effort=_effort((8, 3, 2), 3)),
    SelfPlay(
        "Self-play, open hands", Schedule(2200, OPEN_HANDS, _effort((24, 9, 6), 3), 6e-4, 2e-5)
    ),
    SelfPlay("Self-play, first private hands", _in_silence(100, 6e-4, 3e-4)),
    TuneToPropose(steps=14, deals=500, effort=_effort((8, 3, 2), 3), private=True),
    SelfPlay("Self-play, private hands", _in_silence(380, 4e-4, 2e-5)),
)
