"""Sets of cities or cards as the bits of a 64-bit integer, and the hashing of such integers."""

from collections.abc import Callable, Iterator
from typing import Any

from numba import types
from numba.core import cgutils, imputils
from numba.extending import lower_builtin, models, register_model

from .jit import compiled, primitive


def _count(typing: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return types.int64(types.int64), emit


def _lowest(typing: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.false_bit)

    return types.int64(types.int64), emit


def _has(typing: Any, mask: Any, member: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.trunc(builder.lshr(*values), cgutils.bool_t)

    return types.boolean(types.int64, types.int64), emit


def _mix(typing: Any, key: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        word = values[0].type
        mixed = builder.add(values[0], builder.mul(values[1], word(0x2545F4914F6CDD1D)))
        for factor in (0x3C79AC492BA7B653, 0x1C69B3F74AC4AE35):
            mixed = builder.mul(builder.xor(mixed, builder.lshr(mixed, word(31))), word(factor))
        return builder.lshr(mixed, word(1))

    return types.int64(types.int64, types.int64), emit


class _MembersType(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("members", types.int64)


@register_model(_MembersType)
class _MembersModel(models.PrimitiveModel):
    """The iterator is a pointer to the mask of the members still to come."""

    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, cgutils.intp_t.as_pointer())


def _members(typing: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return cgutils.alloca_once_value(builder, values[0])

    return _MembersType()(types.int64), emit


@lower_builtin("iternext", _MembersType)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next_member(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    mask = builder.load(values[0])
    result.set_valid(builder.icmp_signed("!=", mask, mask.type(0)))
    result.yield_(builder.cttz(mask, cgutils.false_bit))
    builder.store(builder.and_(mask, builder.sub(mask, mask.type(1))), values[0])


count: Callable[[int], int] = primitive(_count)
lowest: Callable[[int], int] = primitive(_lowest)
has: Callable[[int, int], bool] = primitive(_has)
members: Callable[[int], Iterator[int]] = primitive(_members)
# mix(key, value) is a well-stirred, non-negative hash of the two: the only source of chance.
mix: Callable[[int, int], int] = primitive(_mix)


@compiled
def fraction(key: int) -> float:
    """A result of `mix` as a number in [0, 1)."""
    return (key >> 10) / 2.0**53
