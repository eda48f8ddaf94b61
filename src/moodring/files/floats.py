"""32-bit floats as the shortest text that reads back the same, spelled as Arrow spells them.

Every score is one, and Arrow's cast would take longer than all the rest of writing a row.
"""

import numpy as np
import pyarrow as pa

from moodring.compiled.jit import int64, kernel, step
from moodring.compiled.lanes import item, load, store

_LONGEST = len("-0.00000123456789")
_DIGITS = _RUN = 16
_MANTISSA_BITS, _NOT_FINITE = 23, 255
_PLAIN = (-6, 10)  # the powers of ten between which no exponent is written
_EXACT_POWER = -12  # down to this unit, scaling a 32-bit float rounds nothing in 64 bits
_ZERO, _POINT, _MINUS, _PLUS, _E = b"0.-+e"
_NAN, _INFINITY = (int.from_bytes(word, "little") for word in (b"nan", b"inf"))
_TENS = 10 ** np.arange(11)
_FOURS = (np.indices((10,) * 4, np.uint8).reshape(4, -1).T + _ZERO).ravel()  # 0000 to 9999
# By a float's exponent: the gap between neighbours, and the power of ten of the last digit that can matter.
_GAPS = np.ldexp(1.0, np.arange(_NOT_FINITE).clip(1) - 150)
_POWERS = np.floor(np.log10(np.outer(_GAPS, [1, 0.75]))).astype(np.int64)
_SCALES = np.array([float(10**power) for power in range(47)])


def float32_text(column: pa.Array) -> pa.Array:
    valid, values = column.buffers()
    # A validity bitmap can be cut only at a whole byte.
    skipped = column.offset % 8
    bits = np.frombuffer(values, np.int32, skipped + len(column), 4 * (column.offset - skipped)).copy()
    data, offsets = np.empty(len(bits) * _LONGEST + 2 * _RUN, np.uint8), np.zeros(len(bits) + 1, np.int32)
    size = _spell(bits, _FOURS, np.full(_DIGITS + _RUN, _ZERO, np.uint8), data, offsets)
    buffers = [valid and valid[column.offset // 8 :], pa.py_buffer(offsets), pa.py_buffer(data[:size])]
    return pa.Array.from_buffers(pa.string(), len(column), buffers, offset=skipped)


@step
def _shortest(exponent: int, mantissa: int) -> tuple[int, int]:
    """Digits and their power of ten. In that unit, the numbers that round to one float span under ten."""
    is_lopsided = mantissa == 0 and exponent > 1  # the gap below a power of two is half the gap above
    power = item(_POWERS, 2 * exponent + is_lopsided)
    gap, scale = item(_GAPS, exponent), item(_SCALES, abs(power))
    value = (mantissa | (exponent > 0) << _MANTISSA_BITS) * gap
    low, high = value - gap * (0.25 if is_lopsided else 0.5), value + gap * 0.5
    if power < 0:
        low, value, high = low * scale, value * scale, high * scale
    else:
        low, value, high = low / scale, value / scale, high / scale
    # A number halfway between two floats belongs to the even one, but rounding may only make it seem halfway.
    is_open = mantissa & 1 | (power < _EXACT_POWER)
    least, most = int64(np.ceil(low)), int64(high)
    least, most = least + (is_open & (least == low)), most - (is_open & (most == high))
    tens = most // 10
    is_shorter = 10 * tens >= least
    nearest = max(int64(np.rint(value)), least)
    digits, power = nearest + is_shorter * (tens - nearest), power + is_shorter
    while digits % 10 == 0:
        digits, power = digits // 10, power + 1
    return digits, power


@step
def _length(number: int) -> int:
    length = 1
    for power in range(1, 10):
        length += number >= item(_TENS, power)
    return length


@step
def _put(data: np.ndarray, at: int, digits: np.ndarray, whole: int, decimals: int) -> int:
    """Copy the last of `digits`, with a point before the last `decimals` if there are any."""
    store(data, at, load(digits, _DIGITS - decimals - whole, _RUN))
    data[at + whole] = _POINT
    store(data, at + whole + 1, load(digits, _DIGITS - decimals, _RUN))
    return at + whole + (decimals > 0) + decimals


@kernel
def _spell(
    bits: np.ndarray, fours: np.ndarray, digits: np.ndarray, data: np.ndarray, offsets: np.ndarray
) -> int:
    at = int64(0)
    for row in range(len(bits)):
        exponent, mantissa = bits[row] >> _MANTISSA_BITS & 0xFF, bits[row] & (1 << _MANTISSA_BITS) - 1
        is_nan = exponent == _NOT_FINITE and mantissa > 0
        data[at] = _MINUS
        at += bits[row] < 0 and not is_nan
        if exponent == _NOT_FINITE:
            for letter in range(3):
                data[at + letter] = (_NAN if is_nan else _INFINITY) >> 8 * letter
            at += 3
        else:
            number, power = _shortest(exponent, mantissa) if exponent | mantissa else (0, 0)
            first = power + _length(number) - 1
            shown = 0 if _PLAIN[0] <= first < _PLAIN[1] else first
            rest = np.uint64(number * item(_TENS, max(power - shown, 0)))
            for end in range(_DIGITS, 4, -4):
                store(digits, end - 4, load(fours, 4 * int64(rest % np.uint64(10_000)), 4))
                rest //= np.uint64(10_000)
            at = _put(data, at, digits, max(first - shown, 0) + 1, max(shown - power, 0))
            if shown:
                data[at], data[at + 1] = _E, _MINUS if shown < 0 else _PLUS
                length = 1 + (abs(shown) > 9)
                store(data, at + 2, load(fours, 4 * abs(shown) + 4 - length, 2))
                at += 2 + length
        offsets[row + 1] = at
    return at
