"""The weights that come with the package: one archive, and each family's runs beside it.

To replace a family's: python -m fourcures_bots.planner.value.shipping weights/FAMILY.npz...
"""

import functools
import sys
import zlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .weights import FORMAT, NETWORK_SIZE, Trained, packed, unpacked, write_archive

SHIPPED = Path(__file__).with_name("shipped") / "weights.npz"
_SHIPPED_STEPS = 128  # in a unit of weight
_KIN = {
    "on_the_brink": None,
    "base": "on_the_brink",
    "challenges": "on_the_brink",
    "silent": "on_the_brink",
    "in_the_lab": "on_the_brink",
    "terrorist": "in_the_lab",
    "solo": "terrorist",
    "lab": "terrorist",
    "solo_lab": "lab",
}
"""Each family is stored as its difference from this one, which takes half the room."""


@functools.cache
def shipped(family: str) -> Trained:
    return read_family(SHIPPED, family)


def read_family(path: Path, family: str) -> Trained:
    with np.load(path, allow_pickle=False) as archive:
        score, networks = archive[f"{family}_score"], _networks(archive, family)
    return Trained.of(score, networks, path.with_name(f"{family}.json"))


def _networks(archive: Any, family: str) -> NDArray[np.float32]:
    steps = np.frombuffer(zlib.decompress(archive[family]), np.int8).reshape(2, -1, NETWORK_SIZE)
    kin = _KIN[family]
    return unpacked(steps) + _networks(archive, kin)[0] if kin else unpacked(steps)


def write_families(path: Path, families: Mapping[str, Trained]) -> None:
    exact = {family: unpacked(packed(each.networks)) for family, each in families.items()}
    arrays: dict[str, Any] = {}
    for family, trained in families.items():
        kin = _KIN[family]
        steps = packed(list(exact[family] - (exact[kin][0] if kin else 0)))
        packer = zlib.compressobj(9, strategy=zlib.Z_FILTERED)  # for small, scattered numbers
        arrays[family] = np.frombuffer(packer.compress(steps.tobytes()) + packer.flush(), np.uint8)
        arrays[f"{family}_score"] = trained.score
        trained.write_runs(path.with_name(f"{family}.json"))
    write_archive(path, compress=False, format=FORMAT, **arrays)


def _rounded(trained: Trained) -> Trained:
    """It plays as well so, and takes a fifth less room."""
    steps = np.round(np.array(trained.networks) * _SHIPPED_STEPS)
    network, *critic = (steps / _SHIPPED_STEPS).astype(np.float32)
    return replace(trained, network=network, critic=critic[0] if critic else None)


if __name__ == "__main__":
    new = {file.stem: _rounded(Trained.read(file)) for file in map(Path, sys.argv[1:])}
    write_families(SHIPPED, {family: shipped(family) for family in _KIN if family not in new} | new)
