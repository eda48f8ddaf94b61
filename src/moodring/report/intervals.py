"""95% intervals for shares and for mood, which stay honest for a handful of messages."""

import numpy as np
from numpy.typing import ArrayLike

Z = 1.959964
_BORROWED = 10  # messages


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


def steadied_mood(positive: ArrayLike, negative: ArrayLike, total: ArrayLike, usual: float) -> np.ndarray:
    """For ranking: the mood after adding a few messages of the usual mood, which tames only small samples."""
    return (np.subtract(positive, negative) + _BORROWED * usual) / np.add(total, _BORROWED)


def excess(count: ArrayLike, total: ArrayLike, other_count: ArrayLike, other_total: ArrayLike) -> np.ndarray:
    """By how many standard errors one share is above another."""
    total, other_total = np.maximum(total, 1), np.maximum(other_total, 1)
    pooled = np.add(count, other_count) / (total + other_total)
    error = np.sqrt(pooled * (1 - pooled) * (1 / total + 1 / other_total))
    return (np.divide(count, total) - np.divide(other_count, other_total)) / np.maximum(error, 1e-12)
