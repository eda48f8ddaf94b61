"""Starting a server on loopback, and putting a bounded load on it. Every answer is checked."""

import json
import os
import selectors
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import cycle
from typing import NamedTuple

import psutil

import moodring
from moodring.serve.perspective.discovery import ANALYZE
from moodring.serve.settings import KEY_VARIABLE

HOST = "127.0.0.1"
MOST_REQUESTS = 5_000_000


class Call(NamedTuple):
    request: bytes
    answer: bytes  # the right body


class Load(NamedTuple):
    rate: float
    wrong: int  # errors among them
    latencies: list[float]


class Server(NamedTuple):
    port: int
    process: psutil.Process


@contextmanager
def running(*command: str) -> Iterator[Server]:
    """`command` is a module and its arguments, after which comes the port."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    environment = {name: value for name, value in os.environ.items() if name != KEY_VARIABLE}
    with subprocess.Popen([sys.executable, "-m", *command, str(port)], env=environment) as process:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if probe.connect_ex((HOST, port)) == 0:
                        break
                assert process.poll() is None, "the server did not start"
                time.sleep(0.2)
            yield Server(port, psutil.Process(process.pid))
        finally:
            process.terminate()


def request_for(path: str, fields: dict) -> bytes:
    body = json.dumps(fields).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: {HOST}\r\nContent-Type: application/json\r\n"
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body


def body_of(response: bytearray) -> bytes | None:
    """None until all of it has come."""
    head, gap, body = bytes(response[:1024]).partition(b"\r\n\r\n")
    if not gap:
        return None
    size = int(head.partition(b"content-length: ")[2].partition(b"\r")[0])
    if len(response) < len(head) + len(gap) + size:
        return None
    body = bytes(response[len(head) + len(gap) :])
    return body if head.startswith(b"HTTP/1.1 200") else head + body


def checked_calls(server: Server, texts: Sequence[str], size: int, count: int) -> list[Call]:
    """Each answer is compared with the library's once, so that under load a comparison of bytes will do."""
    calls = []
    with socket.create_connection((HOST, server.port)) as connection:
        for start in range(0, size * count, size):
            some = [texts[at % len(texts)] for at in range(start, start + size)]
            calls.append(called(connection, request_for("/v1/predict", {"texts": some})))
            assert json.loads(calls[-1].answer)["results"] == moodring.load().predict(some).to_pylist()
    return calls


def analyze_calls(server: Server, texts: Sequence[str], attributes: Sequence[str]) -> list[Call]:
    fields = {"requestedAttributes": {name: {} for name in attributes}, "languages": ["en"]}
    requests = (request_for(f"{ANALYZE}?key=any", fields | {"comment": {"text": text}}) for text in texts)
    with socket.create_connection((HOST, server.port)) as connection:
        calls = [called(connection, request) for request in requests]
    assert all(list(json.loads(call.answer)["attributeScores"]) == list(attributes) for call in calls)
    return calls


def called(connection: socket.socket, request: bytes) -> Call:
    connection.sendall(request)
    response = bytearray()
    while (answer := body_of(response)) is None:
        response += received(connection)
    return Call(request, answer)


def received(connection: socket.socket) -> bytes:
    if not (piece := connection.recv(1 << 16)):
        raise ConnectionError("the server closed a connection")
    return piece


def load(server: Server, calls: Sequence[Call], clients: int, seconds: float) -> Load:
    """Each client sends its next request as soon as it has an answer."""
    upcoming, wrong, latencies = cycle(calls), 0, []
    with ExitStack() as stack:
        selector = stack.enter_context(selectors.DefaultSelector())
        waiting = {}

        def send(connection: socket.socket) -> None:
            waiting[connection] = (call := next(upcoming), bytearray(), time.perf_counter())
            connection.sendall(call.request)

        for _ in range(clients):
            connection = stack.enter_context(socket.create_connection((HOST, server.port)))
            selector.register(connection, selectors.EVENT_READ)
        start = time.perf_counter()
        for key in selector.get_map().values():
            send(key.fileobj)
        while waiting and time.perf_counter() < start + seconds + 30:
            for key, _ in selector.select(1):
                call, response, sent = waiting[key.fileobj]
                response += received(key.fileobj)
                if (answer := body_of(response)) is not None:
                    wrong += answer != call.answer
                    latencies.append((now := time.perf_counter()) - sent)
                    del waiting[key.fileobj]
                    if now < start + seconds and len(latencies) < MOST_REQUESTS:
                        send(key.fileobj)
        return Load(len(latencies) / (time.perf_counter() - start), wrong + len(waiting), latencies)
