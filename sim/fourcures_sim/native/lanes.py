"""A fixed number of floats handled as one value: one per city, or one per neuron.

numba vectorizes short loops unreliably. `Lanes` are LLVM vectors, so sums of them stay in SIMD
registers on any processor. `+`, `*` and `/` take two `Lanes`, or `Lanes` and then a number.
Each operation is rounded by itself, never fused with the next, so all processors agree.
"""

import functools
import operator
from collections.abc import Callable
from typing import Any, Protocol

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from .jit import primitive

# Lanes are kept in chunks, because LLVM takes a single vector of 48 apart float by float.
_CHUNK = 16
_FLOATS = ir.VectorType(ir.FloatType(), _CHUNK)
_WORDS = ir.VectorType(cgutils.int32_t, _CHUNK)
_ZERO = _FLOATS(None)


class Lanes(Protocol):
    def __add__(self, other: "Lanes | float") -> "Lanes": ...
    def __mul__(self, other: "Lanes | float") -> "Lanes": ...
    def __truediv__(self, other: "Lanes | float") -> "Lanes": ...


class _LanesType(types.Type):
    def __init__(self, width: int) -> None:
        self.chunks = width // _CHUNK
        super().__init__(f"lanes{width}")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, ir.ArrayType(_FLOATS, kind.chunks))


def _repeated(builder: Any, number: Any) -> Any:
    blank = ir.VectorType(number.type, _CHUNK)(None)
    first = builder.insert_element(blank, number, cgutils.int32_t(0))
    return builder.shuffle_vector(first, blank, _WORDS(None))


def _pairwise(combine: Callable[[Any, Any, Any], Any]) -> Any:
    """An emitter that applies `combine(builder, left, right)` to each pair of chunks."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lefts = cgutils.unpack_tuple(builder, values[0])
        if isinstance(signature.args[1], _LanesType):
            rights = cgutils.unpack_tuple(builder, values[1])
        else:
            number = context.cast(builder, values[1], signature.args[1], types.float32)
            rights = [_repeated(builder, number)] * len(lefts)
        pairs = zip(lefts, rights, strict=True)
        return cgutils.pack_array(builder, [combine(builder, *pair) for pair in pairs])

    return emit


def _define_operator(operation: Any, instruction: str) -> None:
    def result_type(left: Any, right: Any) -> Any:
        return left if isinstance(left, _LanesType) else None

    def combine(builder: Any, left: Any, right: Any) -> Any:
        return getattr(builder, instruction)(left, right)

    type_callable(operation)(lambda context: result_type)
    lower_builtin(operation, _LanesType, types.Any)(_pairwise(combine))


_define_operator(operator.add, "fadd")
_define_operator(operator.iadd, "fadd")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


def _binary(combine: Callable[[Any, Any, Any], Any]) -> Any:
    def binary(typing: Any, left: Any, right: Any) -> Any:
        return left(left, right), _pairwise(combine)

    return primitive(binary)


def _least(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", left, right), left, right)


def _greatest(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), left, right)


def _where_positive(builder: Any, lanes: Any, gate: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", gate, _ZERO), lanes, _ZERO)


def _addresses(context: Any, builder: Any, kind: Any, values: Any, chunks: int) -> list[Any]:
    table, row = context.make_array(kind)(context, builder, values[0]), values[1]
    start = builder.mul(row, row.type(chunks * _CHUNK))
    if context.enable_boundscheck:
        for index in (start, builder.add(start, row.type(chunks * _CHUNK - 1))):
            cgutils.do_boundscheck(context, builder, index, table.nitems)
    chunk = ir.VectorType(context.get_data_type(kind.dtype), _CHUNK)
    first = builder.bitcast(builder.gep(table.data, [start]), chunk.as_pointer())
    return [builder.gep(first, [row.type(place)]) for place in range(chunks)]


def _load(typing: Any, table: Any, row: Any, width: Any) -> Any:
    lanes = _LanesType(width.literal_value)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        addresses = _addresses(context, builder, table, values, lanes.chunks)
        chunks = [builder.load(address, align=1) for address in addresses]
        if table.dtype != types.float32:
            chunks = [builder.sitofp(chunk, _FLOATS) for chunk in chunks]
        return cgutils.pack_array(builder, chunks)

    return lanes(table, types.int64, width), emit


def _store(typing: Any, table: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        addresses = _addresses(context, builder, table, values, lanes.chunks)
        for address, chunk in zip(addresses, cgutils.unpack_tuple(builder, values[2]), strict=True):
            if table.dtype != types.float32:
                chunk = builder.fptosi(chunk, address.type.pointee)
            builder.store(chunk, address, align=1)

    return types.none(table, types.int64, lanes), emit


def _only(typing: Any, lanes: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits = _WORDS([1 << lane for lane in range(_CHUNK)])
        kept = []
        for place, chunk in enumerate(cgutils.unpack_tuple(builder, values[0])):
            part = builder.lshr(values[1], values[1].type(place * _CHUNK))
            words = _repeated(builder, builder.trunc(part, cgutils.int32_t))
            chosen = builder.icmp_unsigned("==", builder.and_(words, bits), bits)
            kept.append(builder.select(chosen, chunk, _ZERO))
        return cgutils.pack_array(builder, kept)

    return lanes(lanes, types.int64), emit


def _square_root(typing: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(_FLOATS, [_FLOATS])
        root = cgutils.get_or_insert_function(builder.module, kind, f"llvm.sqrt.v{_CHUNK}f32")
        chunks = cgutils.unpack_tuple(builder, values[0])
        return cgutils.pack_array(builder, [builder.call(root, [chunk]) for chunk in chunks])

    return lanes(lanes), emit


def _reduction(combine: Callable[[Any, Any, Any], Any]) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        chunks = cgutils.unpack_tuple(builder, values[0])
        whole, width = functools.reduce(functools.partial(combine, builder), chunks), _CHUNK
        while width > 1:
            width //= 2
            half = ir.VectorType(cgutils.int32_t, width)
            low = builder.shuffle_vector(whole, whole, half(list(range(width))))
            high = builder.shuffle_vector(whole, whole, half(list(range(width, 2 * width))))
            whole = combine(builder, low, high)
        return builder.fpext(builder.extract_element(whole, cgutils.int32_t(0)), ir.DoubleType())

    def reduction(typing: Any, lanes: Any) -> Any:
        return types.float64(lanes), emit

    return primitive(reduction)


# load(table, row, width) and store(table, row, lanes); a flat array is a table with one row.
load: Callable[[object, int, int], Lanes] = primitive(_load)
store: Callable[[object, int, Lanes], None] = primitive(_store)
least: Callable[[Lanes, Lanes | float], Lanes] = _binary(_least)
greatest: Callable[[Lanes, Lanes | float], Lanes] = _binary(_greatest)
# only(lanes, mask) is zero outside the mask; where_positive(lanes, gate) where gate is not above 0.
only: Callable[[Lanes, int], Lanes] = primitive(_only)
where_positive: Callable[[Lanes, Lanes], Lanes] = _binary(_where_positive)
square_root: Callable[[Lanes], Lanes] = primitive(_square_root)
total: Callable[[Lanes], float] = _reduction(ir.IRBuilder.fadd)
highest: Callable[[Lanes], float] = _reduction(_greatest)
