"""Spreading the bits of a mask over an array of bytes, in a few SIMD instructions."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from .jit import primitive

# LLVM aborts on some vectors of odd widths, so what is left of a row goes byte by byte.
_CHUNK = 16
_BYTES = ir.VectorType(cgutils.int8_t, _CHUNK)


def _add_where(typing: Any, table: Any, row: Any, mask: Any, value: Any) -> Any:
    width = table.shape[-1]
    whole = width - width % _CHUNK

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        array, word = context.make_array(table)(context, builder, values[0]), values[1].type
        start = builder.mul(values[1], word(width))
        if context.enable_boundscheck:
            cgutils.do_boundscheck(context, builder, start, array.nitems)
        byte = builder.trunc(values[3], cgutils.int8_t)
        for place in (*range(0, whole, _CHUNK), *range(whole, width)):
            address = builder.gep(array.data, [builder.add(start, word(place))])
            bits = builder.lshr(values[2], word(place))
            if place < whole:
                address = builder.bitcast(address, _BYTES.as_pointer())
                added = _spread(builder, bits, byte)
            else:
                added = builder.select(builder.trunc(bits, cgutils.bool_t), byte, byte.type(0))
            builder.store(builder.add(builder.load(address, align=1), added), address, align=1)

    return types.none(table, types.int64, types.int64, types.int64), emit


def _spread(builder: Any, bits: Any, byte: Any) -> Any:
    chunk = builder.trunc(bits, ir.IntType(_CHUNK))
    chosen = builder.bitcast(chunk, ir.VectorType(cgutils.bool_t, _CHUNK))
    first = builder.insert_element(_BYTES(None), byte, cgutils.int32_t(0))
    repeated = builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, _CHUNK)(None))
    return builder.select(chosen, repeated, _BYTES(None))


# add_where(field, row, mask, value) adds to each byte of a record's row whose bit is in the mask.
add_where: Callable[[Any, int, int, int], None] = primitive(_add_where)
