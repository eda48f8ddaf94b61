"""Running several workers on one socket, and replacing any that dies.

Uvicorn's own supervisor asks each worker in turn whether it lives, and waits out a dead one's silence.
"""

import logging
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import wait
from socket import socket

import uvicorn

from moodring.errors import MoodringError

_CANNOT_START = 3  # also Uvicorn's status for that
_WAKE_SECONDS = 1  # Windows handles Ctrl-C only between waits
_log = logging.getLogger("moodring")


class _Worker:
    def __init__(self, config: uvicorn.Config, listener: socket) -> None:
        context = get_context("spawn")
        self._uploads = tempfile.TemporaryDirectory(prefix="moodring-", ignore_cleanup_errors=True)
        held, self._leash = context.Pipe(duplex=False)
        self.process = context.Process(target=_work, args=(config, listener, self._uploads.name, held.recv))
        with held:
            self.process.start()

    def dismiss(self) -> None:
        """It finishes the requests in hand. The same happens if this process is killed."""
        self._leash.close()

    def clear_away(self) -> None:
        self.dismiss()
        self.process.join()
        self._uploads.cleanup()


def supervise(config: uvicorn.Config, listener: socket) -> None:
    """It ends by an exception, such as a signal raises."""
    workers: list[_Worker] = []
    try:
        while True:
            while len(workers) < config.workers:
                workers.append(_Worker(config, listener))
            wait([worker.process.sentinel for worker in workers], _WAKE_SECONDS)
            for worker in [worker for worker in workers if not worker.process.is_alive()]:
                worker.clear_away()
                workers.remove(worker)
                _report_end(worker.process.pid, worker.process.exitcode or 0)
    finally:
        listener.close()
        for worker in workers:
            worker.dismiss()
        for worker in workers:
            worker.clear_away()


def _report_end(pid: int | None, status: int) -> None:
    if status == _CANNOT_START:
        raise MoodringError("a worker could not start, so the server stops")
    cause = f"was ended by signal {-status}" if status < 0 else f"ended with status {status}"
    _log.warning("Worker %s %s. Another takes its place.", pid, cause)


def _work(config: uvicorn.Config, listener: socket, uploads: str, hold: Callable[[], None]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Uvicorn stops at Ctrl-C, and then raises it again
    tempfile.tempdir = uploads
    config.configure_logging()
    server = uvicorn.Server(config)

    def stop_when_dismissed() -> None:
        with suppress(EOFError, OSError):
            hold()
        server.should_exit = True

    threading.Thread(target=stop_when_dismissed, daemon=True).start()
    try:
        server.run([listener])
    except Exception as error:
        if server.started:
            raise
        print(f"moodring: {error}", file=sys.stderr)
        sys.exit(_CANNOT_START)
