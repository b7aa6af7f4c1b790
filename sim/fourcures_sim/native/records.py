"""Structs with named fields, shared by Python and compiled code.

A subclass of `Record` only declares a layout. Its instances are NumPy records, which compiled
code passes as bare pointers: assigning one to a variable copies nothing, `copy` does.
"""

import inspect
from collections.abc import Callable
from typing import Any, ClassVar, Protocol, Self, TypeVar, cast

import numpy as np
from numba import types
from numba.core import cgutils

from .jit import primitive

T = TypeVar("T")
CACHE_LINE = 64


class Row(Protocol[T]):
    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __len__(self) -> int: ...


class Grid(Protocol[T]):
    def __getitem__(self, index: tuple[int, int], /) -> T: ...
    def __setitem__(self, index: tuple[int, int], value: T, /) -> None: ...


class Record:
    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        fields = [
            (name, vars(cls)[name] if name in vars(cls) else _dtype_of(kind))
            for name, kind in inspect.get_annotations(cls).items()
        ]
        cls.dtype = np.dtype((np.record, np.dtype(fields, align=True)))

    @classmethod
    def zeros(cls, count: int) -> Any:
        """An array of blank records that starts on a cache line."""
        size = count * cls.dtype.itemsize
        memory = np.zeros(size + CACHE_LINE, np.uint8)
        start = -memory.ctypes.data % CACHE_LINE
        return memory[start : start + size].view(cls.dtype)

    @classmethod
    def blank(cls) -> Self:
        return cast(Self, cls.zeros(1)[0])

    @classmethod
    def of(cls, **fields: Any) -> Self:
        """A record with these fields, and zeros in the others."""
        values = tuple([fields.pop(name, 0) for name in cls.dtype.names or ()])
        if fields:
            raise TypeError(f"{cls.__name__} has no field {', '.join(fields)}")
        records = np.zeros(1, cls.dtype)
        records[0] = values
        return cast(Self, records[0])


def array(kind: type, *shape: int) -> Any:
    """Declare a field as an array of fixed shape."""
    return np.dtype((_dtype_of(kind), shape))


def kept_as(kind: type) -> Any:
    """Declare a number as taking less room than the usual 64 bits."""
    return np.dtype(kind)


def _dtype_of(kind: type) -> np.dtype[Any]:
    return kind.dtype if issubclass(kind, Record) else np.dtype(kind)


def _copy(typing: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        size = context.get_constant(types.intp, target.size)
        cgutils.raw_memcpy(builder, values[0], values[1], size, 1)

    return (types.none(target, source), emit) if target == source else None


def _erase(typing: Any, record: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        cgutils.memset(builder, values[0], context.get_constant(types.intp, record.size), 0)

    return types.none(record), emit


def _word(typing: Any, record: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        words = builder.bitcast(values[0], context.get_value_type(types.int64).as_pointer())
        return builder.load(builder.gep(words, [values[1]]))

    return types.int64(record, types.int64), emit


def _floats(typing: Any, record: Any) -> Any:
    flat = types.NestedArray(types.float32, (record.size // 4,))

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result = context.make_array(flat)(context, builder)
        context.populate_array(
            result,
            data=builder.bitcast(values[0], result.data.type),
            shape=[context.get_constant(types.intp, flat.shape[0])],
            strides=[context.get_constant(types.intp, 4)],
            itemsize=4,
            meminfo=None,
        )
        return result._getvalue()

    return flat(record), emit


copy: Callable[[Record, Record], None] = primitive(_copy)
erase: Callable[[Record], None] = primitive(_erase)
# A record made of float32 alone, as one flat array.
floats: Callable[[Record], Any] = primitive(_floats)
# word(record, n) is the record's n-th group of eight bytes, for hashing it whole.
word: Callable[[Record, int], int] = primitive(_word)
