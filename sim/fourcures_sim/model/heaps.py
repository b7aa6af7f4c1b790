"""A heap of the lab's cubes, or of a card's spots, as one integer. Heaps add up as numbers do."""

from collections.abc import Iterable

from ..native.jit import compiled
from ..tables import DISEASES

_BITS = 6
_FIELD = (1 << _BITS) - 1


def heap_of(counts: Iterable[int]) -> int:
    return sum(cubes << color * _BITS for color, cubes in enumerate(counts))


_ONE_OF_EACH = heap_of([1] * DISEASES)


@compiled
def heap(color: int, cubes: int) -> int:
    return cubes << color * _BITS


@compiled
def cubes_of(cubes: int, color: int) -> int:
    return cubes >> color * _BITS & _FIELD


@compiled
def size(cubes: int) -> int:
    """Exact up to 63."""
    return cubes_of(cubes * _ONE_OF_EACH, DISEASES - 1)


@compiled
def one_of_each(cubes: int) -> int:
    return cubes + _ONE_OF_EACH * (_FIELD >> 1) >> _BITS - 1 & _ONE_OF_EACH
