"""The planner's trained numbers, and their file: a NumPy archive of plain arrays, no pickle."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .network import Network
from .score import Weights

SHIPPED = Path(__file__).with_name("weights.npz")
FORMAT = 2
_STEPS_A_UNIT = 1024
SCORE_SIZE = Weights.dtype.itemsize // 8
NETWORK_SIZE = Network.dtype.itemsize // 4


@dataclass(frozen=True)
class Trained:
    """Each is its record laid flat. The last three are for a seat that sees no hand but its own."""

    score: NDArray[np.float64]
    open_hands: NDArray[np.float32]
    private_score: NDArray[np.float64]
    private_hands: NDArray[np.float32]
    critic: NDArray[np.float32]

    @classmethod
    def read(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as archive:
            if archive["format"] != FORMAT or archive["open_hands"].shape != (NETWORK_SIZE,):
                raise ValueError(f"{path} holds weights for another version of the planner")
            return cls(
                archive["score"],
                archive["open_hands"].astype(np.float32),
                archive["private_score"],
                archive["private_hands"].astype(np.float32),
                archive["critic"].astype(np.float32),
            )

    def write(self, path: Path) -> None:
        write_archive(
            path,
            format=FORMAT,
            score=self.score,
            open_hands=_rounded(self.open_hands),
            private_score=self.private_score,
            private_hands=_rounded(self.private_hands),
            critic=_rounded(self.critic),
        )


def _rounded(network: NDArray[np.float32]) -> NDArray[np.float16]:
    """Finer steps would only make the file larger."""
    return (np.round(network * _STEPS_A_UNIT) / _STEPS_A_UNIT + 0.0).astype(np.float16)


def write_archive(path: Path, compress: bool = True, **arrays: Any) -> None:
    """Replace the file in one step, so that an interruption leaves the old one whole."""
    unfinished = path.with_name(path.name + ".part")
    with unfinished.open("wb") as file:
        (np.savez_compressed if compress else np.savez)(file, **arrays)
    unfinished.replace(path)


def flat(record: Any, kind: type) -> NDArray[Any]:
    """A record's memory as an array of numbers; writing to it changes the record."""
    return np.asarray(record).reshape(1).view(kind)
