"""What self-play carries from round to round besides the weights, kept so that it can resume."""

from pathlib import Path
from typing import Any

import numpy as np

from ..value.weights import flat
from .learning import Learner
from .samples import Sample

_WINDOW = 1_500_000  # the latest samples, from which the network learns
_MARGIN = 400_000  # room for more, so that those in the last checkpoint's window stay whole


class Memory:
    """The learners with Adam's means, and the samples in a ring that lies in a file."""

    def __init__(self, file: Path, most_samples: int) -> None:
        self._file, self._size = file, min(most_samples, _WINDOW + _MARGIN)
        self.learners = Learner.zeros(2)  # of the network that sees every hand, and of one view
        self.written = self.fresh = self._saved = 0
        self._samples: Any = None

    @property
    def samples(self) -> Any:
        if self._samples is None:
            mode: Any = "r+" if self.written else "w+"
            self._samples = np.memmap(self._file, Sample.dtype, mode, shape=(self._size,))
        return self._samples.view(np.ndarray)

    @property
    def needs_checkpoint(self) -> bool:
        return self.written - self._saved > 0.9 * _MARGIN

    def begin(self, networks: Any) -> None:
        self.learners.view(np.uint8)[:] = 0
        for learner, network in zip(self.learners, networks, strict=False):
            flat(learner.network, np.float32)[:] = network
        self.written = self.fresh = self._saved = 0

    def store(self, samples: Any, wanted: Any) -> None:
        raw = f"V{Sample.dtype.itemsize}"  # many times faster than field by field
        kept = samples.view(raw)[wanted]
        self.samples.view(raw)[(self.written + np.arange(len(kept))) % self._size] = kept
        self.written, self.fresh = self.written + len(kept), len(kept)

    def choose(self, count: int, rng: np.random.Generator) -> Any:
        """Places of samples, from the later half of all so far."""
        recent = min(_WINDOW, self.written // 2 + self.fresh, self.written)
        return (self.written - 1 - rng.integers(max(1, recent), size=count)) % self._size

    def saved(self) -> dict[str, Any]:
        """The arrays for a checkpoint, once the samples are safe in their file."""
        if self._samples is not None:
            self._samples.flush()
        self._saved = self.written
        return {"learners": self.learners.view(np.uint8), "counts": [self.written, self.fresh]}

    def restore(self, saved: Any) -> None:
        self.learners.view(np.uint8)[:] = saved["learners"]
        self.written, self.fresh = map(int, saved["counts"])
        self._saved = self.written
        if self.written and self._file.stat().st_size != self._size * Sample.dtype.itemsize:
            raise ValueError(f"{self._file} is not whole")

    def forget(self) -> None:
        """At a stage's end, after which no sample is needed."""
        self.written = self.fresh = 0
