"""Running an LSTM over windows of words."""

import numpy as np

from moodring.compiled.jit import kernel, step
from moodring.compiled.lanes import load, multiply_add, store
from moodring.engine.dense import Linear, dense
from moodring.engine.exponential import LANES, sigmoid
from moodring.families.neural.scorer import in_whole_lanes
from moodring.families.neural.windows import PADDING

_GATES = 4  # input, forget, candidate and output


class Lstm:
    """The weights' rows are the gates, one after another."""

    def __init__(self, inputs: np.ndarray, states: np.ndarray, *biases: np.ndarray) -> None:
        self.units = states.shape[1]
        self._input, self._state = (
            Linear(self._by_gate(weights), self._by_gate(own[:, None])[:, 0])
            for weights, own in zip((inputs, in_whole_lanes(states, axis=1)), biases, strict=True)
        )

    def last_states(self, vectors: np.ndarray, places: np.ndarray, backward: bool) -> np.ndarray:
        """`places` is `[windows, width]`, the longest first, and points into `vectors`."""
        states, cells = np.zeros((2, len(places), self._state.inputs), np.float32)
        gates = np.empty((len(places), self._state.outputs), np.float32)
        _read(self._input(vectors), places, backward, self._state.tiles, gates, cells, states)
        return states[:, : self.units]

    def _by_gate(self, weights: np.ndarray) -> np.ndarray:
        gates = weights.reshape(_GATES, self.units, weights.shape[1])
        return in_whole_lanes(gates, axis=1).reshape(-1, weights.shape[1])


@step
def _tanh(values: np.ndarray) -> np.ndarray:
    return multiply_add(sigmoid(values * 2), 2, -1)


@step
def _gate(inputs: np.ndarray, word: int, gates: np.ndarray, row: int, column: int) -> np.ndarray:
    width = gates.shape[1]
    return load(inputs, word * width + column, LANES) + load(gates, row * width + column, LANES)


@kernel
def _read(
    inputs: np.ndarray,
    places: np.ndarray,
    backward: bool,
    tiles: np.ndarray,
    gates: np.ndarray,
    cells: np.ndarray,
    states: np.ndarray,
) -> None:
    """`inputs` has what each word adds to the gates."""
    width, units = places.shape[1], states.shape[1]
    for turn in range(width):
        place, rows = width - 1 - turn if backward else turn, 0
        while rows < len(places) and places[rows, place] != PADDING:
            rows += 1
        dense(tiles, states, rows, gates)
        for row in range(rows):
            word = places[row, place]
            for lane in range(0, units, LANES):
                opening = sigmoid(_gate(inputs, word, gates, row, lane))
                keeping = sigmoid(_gate(inputs, word, gates, row, units + lane))
                candidate = _tanh(_gate(inputs, word, gates, row, 2 * units + lane))
                showing = sigmoid(_gate(inputs, word, gates, row, 3 * units + lane))
                cell = multiply_add(keeping, load(cells, row * units + lane, LANES), opening * candidate)
                store(cells, row * units + lane, cell)
                store(states, row * units + lane, showing * _tanh(cell))
