"""The exponential function, on a vector."""

import numpy as np

from moodring.compiled.jit import step
from moodring.compiled.lanes import as_float32, convert, fill, maximum, minimum, multiply_add

LANES = 16
_LOG2_E = 1.4426950408889634
# A polynomial for 2 to the power of 0 to 1.
_POWER_OF_TWO = (1.8775767e-3, 8.9893397e-3, 5.5826318e-2, 2.4015361e-1, 6.9315308e-1, 9.9999994e-1)


@step
def exp(values: np.ndarray) -> np.ndarray:
    """Good to about six digits. Powers are kept far from the denormal numbers, which are slow."""
    powers = minimum(maximum(values * _LOG2_E, -60), 60)
    exponents = convert(powers + 127, np.int32)
    fractions = powers - convert(exponents - 127, np.float32)
    result = fill(np.float32(0), LANES)
    for coefficient in _POWER_OF_TWO:
        result = multiply_add(result, fractions, coefficient)
    return result * as_float32(exponents * (1 << 23))


@step
def sigmoid(values: np.ndarray) -> np.ndarray:
    odds = exp(values)
    return odds / (odds + 1)
