"""Vectors of integers for Numba, which LLVM turns into whatever SIMD the processor has.

Numba's own vectoriser widens 16-bit arithmetic and gives up on loops as long as the kernel's.
A vector here is sixteen signed 16-bit lanes, or four 64-bit ones. Arithmetic wraps, a plain number
stands for itself in every lane, and a comparison gives -1 where it holds and 0 elsewhere.
"""

# mypy: ignore-errors
# Numba's extension interface has no types.

import operator
import sys

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

WIDTH = 16
_BITS = 16 * WIDTH

compiled = njit(
    forceinline=True,
    _nrt=False,
    error_model="numpy",
    no_cpython_wrapper=True,
    no_cfunc_wrapper=True,
)
"""Marks a function that only compiled code calls. It counts no references, which threads share."""


class _Vector(types.Type):
    def __init__(self, bits):
        self.bits = bits
        super().__init__(f"upcard_vector{bits}")


_SHORTS, _LONGS = _Vector(16), _Vector(64)


def _llvm_type(bits, lanes=None):
    return ir.VectorType(ir.IntType(bits), lanes or _BITS // bits)


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager, vector):
        super().__init__(manager, vector, _llvm_type(vector.bits))


def _pick(builder, vector, lanes):
    return builder.shuffle_vector(vector, vector, _llvm_type(32, len(lanes))(list(lanes)))


def _as_vectors(context, builder, signature, values):
    vector = signature.return_type

    def spread(value, kind):
        value = context.cast(builder, value, kind, types.Integer.from_bitwidth(vector.bits))
        empty = _llvm_type(vector.bits)(ir.Undefined)
        first = builder.insert_element(empty, value, ir.IntType(32)(0))
        return _pick(builder, first, [0] * empty.type.count)

    pairs = zip(values, signature.args, strict=True)
    return [value if kind == vector else spread(value, kind) for value, kind in pairs]


def _define(function, build):
    """Give a function of a vector, and a vector or a number, its meaning in compiled code."""

    @type_callable(function)
    def result_type(context):
        return lambda left, right: left if isinstance(left, _Vector) else None

    @lower_builtin(function, _Vector, _Vector)
    @lower_builtin(function, _Vector, types.Integer)
    def lower(context, builder, signature, values):
        return build(builder, *_as_vectors(context, builder, signature, values))


def _comparison(compare, symbol):
    return lambda builder, a, b: builder.sext(compare(builder, symbol, a, b), a.type)


def _extreme(compare, symbol):
    return lambda builder, a, b: builder.select(compare(builder, symbol, a, b), a, b)


def _multiply_high(builder, a, b):
    wide = _llvm_type(32, WIDTH)
    product = builder.mul(builder.zext(a, wide), builder.zext(b, wide))
    return builder.trunc(builder.lshr(product, wide([16] * WIDTH)), a.type)


def _compiled_only(doc):
    def function(left, right):
        raise TypeError("Vectors exist only in compiled code.")

    function.__doc__ = doc
    return function


below = _compiled_only("Compare as unsigned numbers.")
multiply_high = _compiled_only("The high half of the unsigned product.")
shift_down = _compiled_only("Shift right, filling with zeros. ``>>`` keeps the sign.")
smaller = _compiled_only("The smaller of each pair.")
larger = _compiled_only("The larger of each pair.")
larger_unsigned = _compiled_only("The larger of each pair, as unsigned numbers.")

for _function, _build in {
    operator.add: ir.IRBuilder.add,
    operator.sub: ir.IRBuilder.sub,
    operator.mul: ir.IRBuilder.mul,
    operator.and_: ir.IRBuilder.and_,
    operator.or_: ir.IRBuilder.or_,
    operator.xor: ir.IRBuilder.xor,
    operator.lshift: ir.IRBuilder.shl,
    operator.rshift: ir.IRBuilder.ashr,
    operator.eq: _comparison(ir.IRBuilder.icmp_signed, "=="),
    operator.lt: _comparison(ir.IRBuilder.icmp_signed, "<"),
    below: _comparison(ir.IRBuilder.icmp_unsigned, "<"),
    multiply_high: _multiply_high,
    shift_down: ir.IRBuilder.lshr,
    smaller: _extreme(ir.IRBuilder.icmp_signed, "<"),
    larger: _extreme(ir.IRBuilder.icmp_signed, ">"),
    larger_unsigned: _extreme(ir.IRBuilder.icmp_unsigned, ">"),
}.items():
    _define(_function, _build)


def _is_set(builder, mask):
    return builder.icmp_signed("<", mask, mask.type(None))


def _address(context, builder, signature, values, pointee):
    array = context.make_array(signature.args[0])(context, builder, values[0])
    index = context.cast(builder, values[1], signature.args[1], types.intp)
    return builder.bitcast(builder.gep(array.data, [index]), pointee.as_pointer())


@intrinsic
def splat(typer, number):
    """A number in all sixteen lanes."""
    return _SHORTS(number), lambda *call: _as_vectors(*call)[0]


@intrinsic
def where(typer, mask, yes, no):
    """``yes`` in the lanes where a comparison held, and ``no`` in the others."""

    def build(context, builder, signature, values):
        mask, yes, no = _as_vectors(context, builder, signature, values)
        return builder.select(_is_set(builder, mask), yes, no)

    return _SHORTS(mask, yes, no), build


@intrinsic
def lane_bits(typer, mask):
    """A number with one bit for each lane where a comparison held, the first lane lowest."""

    def build(context, builder, signature, values):
        lanes = _is_set(builder, values[0])
        return builder.zext(builder.bitcast(lanes, ir.IntType(WIDTH)), ir.IntType(64))

    return types.int64(mask), build


@intrinsic
def lowest_bit(typer, number):
    """The position of the lowest bit that is set in a number other than 0."""
    return number(number), lambda _, builder, __, values: builder.cttz(values[0], cgutils.true_bit)


@intrinsic
def as_shorts(typer, vector):
    """The bits of four 64-bit lanes, as sixteen 16-bit ones."""
    return _SHORTS(vector), lambda _, builder, __, values: builder.bitcast(*values, _llvm_type(16))


@intrinsic
def load(typer, array, index):
    """The vector that starts at ``array[index]``, in a flat array of 16- or 64-bit integers."""
    bits = array.dtype.bitwidth

    def build(context, builder, signature, values):
        address = _address(context, builder, signature, values, _llvm_type(bits))
        return builder.load(address, align=bits // 8)

    return {16: _SHORTS, 64: _LONGS}[bits](array, index), build


@intrinsic
def store(typer, array, index, vector):
    """Write a vector from ``array[index]`` on."""

    def build(context, builder, signature, values):
        address = _address(context, builder, signature, values, values[2].type)
        builder.store(values[2], address, align=vector.bits // 8)

    return types.none(array, index, vector), build


@intrinsic
def look_up(typer, array, index, table):
    """Look up the sixteen places from ``array[index]`` on in a table of 32-bit integers.

    Returns their low halves and their high halves.
    """

    def build(context, builder, signature, values):
        places = _address(context, builder, signature, values, ir.IntType(16))
        entries = context.make_array(table)(context, builder, values[2]).data
        found = [_llvm_type(32)(ir.Undefined)] * 2  # the even lanes, and the odd ones
        for lane in range(WIDTH):
            place = builder.load(builder.gep(places, [cgutils.intp_t(lane)]))
            entry = builder.load(builder.gep(entries, [builder.zext(place, cgutils.intp_t)]))
            slot = cgutils.int32_t(lane // 2)
            found[lane % 2] = builder.insert_element(found[lane % 2], entry, slot)
        even, odd = (builder.bitcast(part, _llvm_type(16)) for part in found)
        order = [lane // 2 * 2 + lane % 2 * WIDTH for lane in range(WIDTH)]
        halves = [
            builder.shuffle_vector(even, odd, _llvm_type(32, WIDTH)([at + half for at in order]))
            for half in ((0, 1) if sys.byteorder == "little" else (1, 0))
        ]
        return context.make_tuple(builder, signature.return_type, halves)

    return types.UniTuple(_SHORTS, 2)(array, index, table), build
