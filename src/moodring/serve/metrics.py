"""What Prometheus can read at `/metrics`."""

import os
from functools import cache
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from moodring.serve.settings import METRICS_FOLDER_VARIABLE

_BUCKETS = (0.0005, 0.002, 0.01, 0.05, 0.25, 1, 5, 30)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        self.texts = Counter(
            "moodring_texts", "Texts given to /v1/predict and to comments:analyze.", registry=registry
        )
        seconds = Histogram(
            "moodring_request_seconds",
            "Requests, and the time taken to answer them.",
            ["path", "status"],
            buckets=_BUCKETS,
            registry=registry,
        )
        self.seconds: Any = cache(seconds.labels)  # looking a series up costs more than adding to it
        if METRICS_FOLDER_VARIABLE in os.environ:  # several workers, whose sums are kept in files
            self._registry = CollectorRegistry()
            MultiProcessCollector(self._registry)
        else:
            ProcessCollector(registry=registry)

    def exposition(self) -> bytes:
        return generate_latest(self._registry)
