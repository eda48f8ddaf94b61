"""95% intervals for shares and for mood, which stay honest for a handful of messages."""

import numpy as np
from numpy.typing import ArrayLike

Z = 1.959964


def share_interval(count: ArrayLike, total: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Wilson's interval. With no messages, it runs from 0 to 1."""
    count, total = np.asarray(count, float), np.asarray(total, float)
    centre = count + Z**2 / 2
    reach = Z * np.sqrt(count * (total - count) / np.maximum(total, 1) + Z**2 / 4)
    low, high = (centre - reach) / (total + Z**2), (centre + reach) / (total + Z**2)
    return np.where(count == 0, 0, low), np.where(count == total, 1, high)


def mood_interval(
    positive: ArrayLike, negative: ArrayLike, total: ArrayLike
) -> tuple[np.ndarray, np.ndarray]:
    """For the positive share less the negative. Bonett and Price's rule adds one message of each kind."""
    up, down = ((np.asarray(count, float) + 1) / np.add(total, 2) for count in (positive, negative))
    reach = Z * np.sqrt((up + down - (up - down) ** 2) / np.add(total, 2))
    return np.maximum(up - down - reach, -1), np.minimum(up - down + reach, 1)
