"""Opening the socket, and running the app on it until a signal says to stop."""

import logging
import os
import signal
import socket
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from ipaddress import ip_address
from multiprocessing import get_context
from tempfile import TemporaryDirectory
from typing import Any

import uvicorn

from moodring.errors import MoodringError
from moodring.serve import limits
from moodring.serve.access import spelled_origin
from moodring.serve.answers import warm_up
from moodring.serve.app import create_app
from moodring.serve.settings import KEY_VARIABLE, METRICS_FOLDER_VARIABLE, Settings
from moodring.serve.workers import supervise

# Longer than load balancers keep an idle connection, so that none is closed just as it is used again.
_KEEP_ALIVE_SECONDS = 75
_log = logging.getLogger("moodring")


def serve(
    model_path: str | None,
    careful: bool,
    host: str,
    port: int,
    workers: int,
    no_key: bool,
    origins: Sequence[str],
) -> None:
    family, address = _resolved(host, port)
    settings = replace(settings_for(address[0], model_path, no_key, origins), careful=careful)
    # Before the port opens, the model is found sound and its kernels are compiled, once for all the workers.
    if workers == 1:
        warm_up(model := settings.load_model())
    else:
        with ProcessPoolExecutor(1, get_context("spawn")) as apart:  # so that this process keeps no copy
            apart.submit(_try_out, settings).result()
    with _listening(family, address) as listener:
        name = f"[{address[0]}]" if family == socket.AF_INET6 else address[0]
        access = "with a key" if settings.key else "with no key"
        _log.info("Serving at http://%s:%d, %s. Ctrl-C stops it.", name, listener.getsockname()[1], access)
        # Uvicorn lets requests finish and then raises the signal again. By then, all is well.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        if workers == 1:
            uvicorn.Server(configured(partial(create_app, settings, model))).run([listener])
            return
        with TemporaryDirectory(prefix="moodring-") as folder:
            os.environ[METRICS_FOLDER_VARIABLE] = folder
            supervise(configured(partial(create_app, settings), workers), listener)


def settings_for(address: str, model_path: str | None, no_key: bool, origins: Sequence[str] = ()) -> Settings:
    key = os.environ.get(KEY_VARIABLE, "").strip() or None
    guarded = key is None and not no_key
    if guarded and not ip_address(address).is_loopback:
        raise MoodringError(
            f"anyone who can reach {address} could use this server: set {KEY_VARIABLE} to a secret, "
            "or give --no-key if that is meant"
        )
    return Settings(model_path, key, guarded, tuple(map(spelled_origin, origins)))


def configured(factory: Any, workers: int = 1) -> uvicorn.Config:
    """There is no access log, since a client may put a message in an address."""
    return uvicorn.Config(
        factory,
        factory=True,
        workers=workers,
        ws="none",
        access_log=False,
        log_level="warning",
        server_header=False,
        proxy_headers=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=limits.SECONDS,
    )


def _try_out(settings: Settings) -> None:
    _log.addHandler(logging.StreamHandler())
    _log.setLevel(logging.INFO)
    warm_up(settings.load_model())


def _resolved(host: str, port: int) -> tuple[socket.AddressFamily, Any]:
    """IPv4, if the name has both kinds of address."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    except (OSError, UnicodeError):
        raise MoodringError(
            f"cannot find the address of {host!r}: give --host one such as 127.0.0.1"
        ) from None
    return family, address


def _listening(family: socket.AddressFamily, address: Any) -> socket.socket:
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        raise MoodringError(
            f"cannot listen on {address[0]}, port {address[1]}: {os.strerror(error.errno or 0)}. "
            "Give another --port or --host"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
