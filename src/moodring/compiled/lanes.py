"""Fixed-length vectors for Numba, which LLVM maps to whatever SIMD the machine has.

Operators work lane by lane, and a scalar on the right is spread over the lanes. Loads and stores take an
index into the flattened array and check no bounds: callers pad their buffers.
"""

import math
import operator
import platform
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils, codegen, config
from numba.extending import lower_builtin, models, register_model, type_callable

_ASKED = config.CPU_FEATURES  # type: ignore[attr-defined]
_FEATURES = codegen.get_host_cpu_features() if _ASKED is None else _ASKED
# How much of each running sum a loop can keep in registers. It changes the speed, never a result.
HELD_BYTES = 128 if "+avx512bw" in _FEATURES else 64
_IS_X86 = platform.machine().lower() in ("x86_64", "amd64")

_I32 = ir.IntType(32)
intrinsic: Any = extending.intrinsic  # its annotations do not know that callers omit the first argument


def aligned(shape: tuple[int, ...], dtype: type) -> np.ndarray:
    """Zeros that start on a cache line."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    return raw[-raw.ctypes.data % 64 :][:size].view(dtype).reshape(shape)


class Lanes(types.Type):
    def __init__(self, dtype: Any, count: int) -> None:
        self.dtype, self.count = dtype, count
        super().__init__(f"Lanes({dtype}, {count})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, lanes.count))


def _address(context: Any, builder: Any, array_type: Any, array: Any, index: Any, target: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), target.as_pointer())


def _spread(context: Any, builder: Any, value: Any, source: Any, lanes: Lanes) -> Any:
    if isinstance(source, Lanes):
        return value
    blank = context.get_value_type(lanes)(ir.Undefined)
    first = builder.insert_element(blank, context.cast(builder, value, source, lanes.dtype), _I32(0))
    return builder.shuffle_vector(first, blank, ir.VectorType(_I32, lanes.count)(None))


def _call(builder: Any, name: str, lanes: Lanes, result: Any, args: Any, **flags: Any) -> Any:
    suffix = f"v{lanes.count}{'f' if _is_float(lanes) else 'i'}{lanes.dtype.bitwidth}"
    signature = ir.FunctionType(result, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.{suffix}")
    return builder.call(function, args, **flags)


def _is_float(lanes: Lanes) -> bool:
    return isinstance(lanes.dtype, types.Float)


def _compare(builder: Any, lanes: Lanes, symbol: str, left: Any, right: Any) -> Any:
    if _is_float(lanes):
        return builder.fcmp_ordered(symbol, left, right)
    return (builder.icmp_signed if lanes.dtype.signed else builder.icmp_unsigned)(symbol, left, right)


def _binary(function: Any, emit: Callable[..., Any], compares: bool = False) -> None:
    @type_callable(function)
    def result_type(_: Any) -> Any:
        def typer(left: Any, right: Any) -> Any:
            if isinstance(left, Lanes):
                return Lanes(types.boolean, left.count) if compares else left
            return None

        return typer

    @lower_builtin(function, Lanes, types.Any)
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes, other = signature.args
        return emit(builder, lanes, args[0], _spread(context, builder, args[1], other, lanes))


def _arithmetic(name: str) -> Callable[..., Any]:
    return lambda builder, lanes, a, b: getattr(builder, "f" * _is_float(lanes) + name)(a, b)


def _comparison(symbol: str) -> Callable[..., Any]:
    return lambda builder, lanes, a, b: _compare(builder, lanes, symbol, a, b)


def _choice(symbol: str) -> Callable[..., Any]:
    return lambda builder, lanes, a, b: builder.select(_compare(builder, lanes, symbol, a, b), a, b)


def maximum(left: Any, right: Any) -> Any:
    """The greater in each lane."""


def minimum(left: Any, right: Any) -> Any:
    """The lesser in each lane."""


_binary(operator.add, _arithmetic("add"))
_binary(operator.sub, _arithmetic("sub"))
_binary(operator.mul, _arithmetic("mul"))
_binary(operator.truediv, _arithmetic("div"))
_binary(operator.and_, lambda builder, _, a, b: builder.and_(a, b))
_binary(operator.or_, lambda builder, _, a, b: builder.or_(a, b))
_binary(operator.eq, _comparison("=="), compares=True)
_binary(operator.ne, _comparison("!="), compares=True)
_binary(operator.lt, _comparison("<"), compares=True)
_binary(operator.ge, _comparison(">="), compares=True)
_binary(maximum, _choice(">"))
_binary(minimum, _choice("<"))


@intrinsic(prefer_literal=True)
def load(_: Any, array: Any, index: Any, count: Any) -> Any:
    lanes = Lanes(array.dtype, count.literal_value)

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        vector = context.get_value_type(lanes)
        return builder.load(_address(context, builder, array, args[0], args[1], vector), align=1, typ=vector)

    return lanes(array, types.intp, count), emit


@intrinsic
def store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, array, args[0], args[1], args[2].type), align=1)

    return (types.void(array, types.intp, lanes), emit) if lanes.dtype == array.dtype else None


@intrinsic
def item(_: Any, array: Any, index: Any) -> Any:
    """`array.flat[index]`, without the test for a negative index."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        element = context.get_data_type(array.dtype)
        return builder.load(_address(context, builder, array, args[0], args[1], element), typ=element)

    return array.dtype(array, types.intp), emit


@intrinsic
def eight_bytes(_: Any, array: Any, index: Any) -> Any:
    """Eight bytes from any position, as one number."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        number = ir.IntType(64)
        return builder.load(_address(context, builder, array, args[0], args[1], number), align=1, typ=number)

    return types.uint64(array, types.intp), emit


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to bring a cache line in, for reading."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> None:
        address = _address(context, builder, array, args[0], args[1], ir.IntType(8))
        signature = ir.FunctionType(ir.VoidType(), [address.type, _I32, _I32, _I32])
        function = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
        builder.call(function, [address, _I32(0), _I32(3), _I32(1)])

    return types.void(array, types.intp), emit


@intrinsic(prefer_literal=True)
def fill(_: Any, value: Any, count: Any) -> Any:
    """`count` lanes of one value, in that value's type."""
    lanes = Lanes(value, count.literal_value)
    return lanes(value, count), lambda context, builder, _, args: _spread(
        context, builder, args[0], value, lanes
    )


@intrinsic(prefer_literal=True)
def positions(_: Any, count: Any) -> Any:
    """0, 1, 2 and so on."""
    lanes = Lanes(types.int32, count.literal_value)
    return lanes(count), lambda context, *_: context.get_value_type(lanes)(list(range(lanes.count)))


@intrinsic
def convert(_: Any, lanes: Any, number_class: Any) -> Any:
    """Signed integers to wider ones or to floats, or floats to integers by truncation."""
    result = Lanes(number_class.instance_type, lanes.count)
    name = "fptosi" if _is_float(lanes) else "sitofp" if _is_float(result) else "sext"
    return result(lanes, number_class), lambda context, builder, _, args: getattr(builder, name)(
        args[0], context.get_value_type(result)
    )


@intrinsic
def as_float32(_: Any, lanes: Any) -> Any:
    """The floats that have these int32 lanes as their bits."""
    result = Lanes(types.float32, lanes.count)
    return result(lanes), lambda context, builder, _, args: builder.bitcast(
        args[0], context.get_value_type(result)
    )


@intrinsic
def as_bytes(_: Any, number: Any) -> Any:
    """An integer's bytes, the lowest first."""
    result = Lanes(types.uint8, number.bitwidth // 8)
    return result(number), lambda context, builder, _, args: builder.bitcast(
        args[0], context.get_value_type(result)
    )


@intrinsic
def where(_: Any, mask: Any, chosen: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.select(args[0], args[1], _spread(context, builder, args[2], other, chosen))

    return chosen(mask, chosen, other), emit


@intrinsic
def multiply_add(_: Any, lanes: Any, factor: Any, addend: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        operands = [
            _spread(context, builder, *pair, lanes) for pair in zip(args, signature.args, strict=True)
        ]
        return _call(builder, "fmuladd", lanes, args[0].type, operands)

    return lanes(lanes, factor, addend), emit


@intrinsic
def pair_products(_: Any, lanes: Any, pair: Any) -> Any:
    """The int32 dot product of each two neighbouring int16 lanes with the two lanes of `pair`."""
    result = Lanes(types.int32, lanes.count // 2)

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        narrow, wide = context.get_value_type(result), ir.VectorType(_I32, lanes.count)
        halves = [list(range(start, lanes.count, 2)) for start in (0, 1)]

        def pick(vector: Any, positions: list[int]) -> Any:
            return builder.shuffle_vector(vector, vector, narrow(positions))

        def multiply(kind: Any, *vectors: Any) -> Any:
            return builder.mul(*(builder.sext(vector, kind) for vector in vectors))

        # LLVM finds x86's `pmaddwd` only if the products come first, and Arm's `smlal` if they come last.
        if _IS_X86:
            pairs = _spread(context, builder, builder.bitcast(args[1], _I32), types.int32, result)
            products = multiply(wide, args[0], builder.bitcast(pairs, args[0].type))
            return builder.add(*(pick(products, half) for half in halves))
        return builder.add(
            *(multiply(narrow, pick(args[0], half), pick(args[1], half[:1] * len(half))) for half in halves)
        )

    return result(lanes, pair), emit


@intrinsic
def first(_: Any, mask: Any) -> Any:
    """The position of the first true lane, or the number of lanes if none is true."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        bits = builder.zext(builder.bitcast(args[0], ir.IntType(mask.count)), ir.IntType(64))
        return builder.cttz(builder.or_(bits, bits.type(1 << mask.count)), cgutils.true_bit)

    return types.int64(mask), emit


@intrinsic
def total(_: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        zero = args[0].type.element(0)
        return _call(builder, "vector.reduce.fadd", lanes, zero.type, [zero, args[0]], fastmath=("reassoc",))

    return lanes.dtype(lanes), emit


@intrinsic
def highest(_: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return _call(builder, "vector.reduce.fmax", lanes, args[0].type.element, args, fastmath=("nnan",))

    return lanes.dtype(lanes), emit
