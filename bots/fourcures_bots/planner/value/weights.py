"""A family's trained numbers, and their file: a NumPy archive of plain arrays, no pickle."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .network import Network

FORMAT = 4
_STEPS_A_UNIT = 256  # finer ones would only make the files larger
NETWORK_SIZE = Network.dtype.itemsize // 4


@dataclass(frozen=True)
class Trained:
    """Each array is its record laid flat."""

    score: NDArray[np.float64]
    network: NDArray[np.float32]
    critic: NDArray[np.float32] | None = None
    """If `network` judges what one seat sees, this one judges with every hand in sight."""
    runs: tuple[dict[str, Any], ...] = ()
    """The settings of the training that made them, oldest first. They lie in a file beside."""

    @property
    def networks(self) -> list[NDArray[np.float32]]:
        return [self.network] if self.critic is None else [self.network, self.critic]

    @classmethod
    def read(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as archive:
            if archive["format"] != FORMAT or archive["networks"].shape[-1] != NETWORK_SIZE:
                raise ValueError(f"{path} holds weights for another version of the planner")
            return cls.of(
                archive["score"], unpacked(archive["networks"]), path.with_suffix(".json")
            )

    @classmethod
    def of(cls, score: NDArray[np.float64], networks: NDArray[np.float32], runs: Path) -> Self:
        network, *critic = networks
        return cls(
            score, network, critic[0] if critic else None, tuple(json.loads(runs.read_text()))
        )

    def write_runs(self, path: Path) -> None:
        runs = ",\n".join(map(json.dumps, self.runs))
        path.write_text(f"[\n{runs}\n]\n")

    def write(self, path: Path) -> None:
        self.write_runs(path.with_suffix(".json"))
        write_archive(path, format=FORMAT, score=self.score, networks=packed(self.networks))


def packed(networks: list[NDArray[np.float32]]) -> NDArray[np.int8]:
    """Whole steps, as high bytes and then low bytes: the former are nearly all zero."""
    high, low = np.divmod(np.round(np.array(networks) * _STEPS_A_UNIT) + 128, 256)
    return np.array([high, low - 128], np.int8)


def unpacked(steps: NDArray[np.int8]) -> NDArray[np.float32]:
    high, low = steps.astype(np.float32)
    return np.asarray((high * 256 + low) / _STEPS_A_UNIT)


def write_archive(path: Path, compress: bool = True, **arrays: Any) -> None:
    """Replace the file in one step, so that an interruption leaves the old one whole."""
    unfinished = path.with_name(path.name + ".part")
    with unfinished.open("wb") as file:
        (np.savez_compressed if compress else np.savez)(file, **arrays)
    unfinished.replace(path)


def flat(record: Any, kind: type) -> NDArray[Any]:
    """A record's memory as an array of numbers; writing to it changes the record."""
    return np.asarray(record).reshape(1).view(kind)
