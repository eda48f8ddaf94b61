"""A bounded load test of `moodring serve` on loopback: `python -m benchmarks.server [rates] [stall] [soak]`.

The peer is an empty FastAPI endpoint under the same Uvicorn settings. Every answer is checked against the
library's. It needs the `dev` extra and the TweetEval data set.
"""

import json
import os
import selectors
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import cycle
from typing import NamedTuple

import psutil
import uvicorn
from fastapi import FastAPI, Response

import moodring
from moodring import datasets
from moodring.serve.server import configured
from moodring.serve.settings import KEY_VARIABLE

HOST = "127.0.0.1"
ROUNDS, ROUND_SECONDS, SOAK_SECONDS, SOAK_CLIENTS = 7, 1, 60, 64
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


def empty_app() -> FastAPI:
    app = FastAPI()

    @app.post("/v1/predict")
    async def nothing() -> Response:
        return Response()

    return app


@contextmanager
def running(*command: str) -> Iterator[Server]:
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    environment = {name: value for name, value in os.environ.items() if name != KEY_VARIABLE}
    with subprocess.Popen([sys.executable, "-m", *command, str(port)], env=environment) as process:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if probe.connect_ex((HOST, port)) == 0:
                        break
                time.sleep(0.2)
            yield Server(port, psutil.Process(process.pid))
        finally:
            process.terminate()


def request_for(texts: Sequence[str]) -> bytes:
    body = json.dumps({"texts": texts}).encode()
    head = f"POST /v1/predict HTTP/1.1\r\nHost: {HOST}\r\nContent-Type: application/json\r\n"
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
            connection.sendall(request := request_for(some))
            response = bytearray()
            while (answer := body_of(response)) is None:
                response += received(connection)
            assert json.loads(answer)["results"] == moodring.load().predict(some).to_pylist()
            calls.append(Call(request, answer))
    return calls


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


def rate_and_cost(server: Server, calls: Sequence[Call], clients: int) -> tuple[float, float]:
    """Requests a second, and the server's processor time for each, which a slow client cannot flatter."""
    before = sum(server.process.cpu_times()[:2])
    result = load(server, calls, clients, ROUND_SECONDS)
    assert not result.wrong
    return result.rate, (sum(server.process.cpu_times()[:2]) - before) / len(result.latencies)


def rates(server: Server, texts: Sequence[str]) -> None:
    singles, batches = checked_calls(server, texts, 1, 2000), checked_calls(server, texts, 1000, 12)
    blanks = [call._replace(answer=b"") for call in singles]
    print("\n| Clients | Single messages a second | Empty endpoint | Share | Share, by processor time |")
    print("|---|---|---|---|---|")
    with running("benchmarks.server", "--empty") as peer:
        for clients in (1, 8, 64):
            rounds = [
                (*rate_and_cost(server, singles, clients), *rate_and_cost(peer, blanks, clients))
                for _ in range(ROUNDS)
            ]
            figures = [(own, other, own / other, its_cost / cost) for own, cost, other, its_cost in rounds]
            own, other, share, by_cost = map(statistics.median, zip(*figures, strict=True))
            print(f"| {clients} | {own:,.0f} | {other:,.0f} | {share:.0%} | {by_cost:.0%} |")
    print()
    for clients in (1, 4):
        rate = statistics.median(rate_and_cost(server, batches, clients)[0] for _ in range(3))
        print(f"Batches of 1,000, {clients} at a time: {1000 * rate:,.0f} messages a second")


def stall(server: Server, texts: Sequence[str]) -> None:
    singles, largest = checked_calls(server, texts, 1, 200), checked_calls(server, texts, 10_000, 1)
    with ThreadPoolExecutor(1) as pool:
        heavy = pool.submit(load, server, largest, 2, 5)
        light = load(server, singles, 1, 5)
    assert not light.wrong + heavy.result().wrong
    cuts, theirs = statistics.quantiles(light.latencies, n=100), statistics.median(heavy.result().latencies)
    print(
        f"\nA single message beside two clients that send 10,000 at a time: median {cuts[49] * 1e3:.1f} ms, "
        f"99th percentile {cuts[98] * 1e3:.1f} ms; theirs take {theirs * 1e3:.0f} ms"
    )


def soak(server: Server, texts: Sequence[str]) -> None:
    calls = checked_calls(server, texts, 1, 2000) + checked_calls(server, texts, 50, 200)
    calls += checked_calls(server, texts, 1000, 10)
    load(server, calls, SOAK_CLIENTS, 5)  # memory is first taken here, for threads and buffers
    sizes, requests, wrong = [server.process.memory_info().rss], 0, 0
    for _ in range(4):
        result = load(server, calls, SOAK_CLIENTS, SOAK_SECONDS / 4)
        requests, wrong = requests + len(result.latencies), wrong + result.wrong
        sizes.append(server.process.memory_info().rss)
    print(
        f"\n{SOAK_CLIENTS} clients for {SOAK_SECONDS} s: {requests:,} requests, {wrong} failed or wrong; "
        f"memory at each quarter: {', '.join(f'{size / 1e6:.0f}' for size in sizes)} MB"
    )


def main() -> None:
    if sys.argv[1:2] == ["--empty"]:
        config = configured(empty_app)
        config.host, config.port = HOST, int(sys.argv[2])
        uvicorn.Server(config).run()
        return
    parts = {"rates": rates, "stall": stall, "soak": soak}
    texts = [example.text for example in datasets.load("tweeteval/sentiment", "test")]
    with running("moodring", "serve", "--port") as server:
        for name in sys.argv[1:] or parts:
            parts[name](server, texts)


if __name__ == "__main__":
    main()
