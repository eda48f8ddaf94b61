"""`moodring serve` under load, with one worker on loopback."""

import statistics
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import moodring
from benchmarks.report import ISO, once, tweets, write_chat
from benchmarks.server.client import HOST, Call, Server, analyze_calls, checked_calls, load, running
from benchmarks.tables import table
from benchmarks.timing import best_seconds

ROUNDS, ROUND_SECONDS, STALL_SECONDS, SOAK_SECONDS, SOAK_CLIENTS = 5, 1, 5, 60, 64
BATCH, BATCHES, UPLOAD_ROWS = 1000, 12, 100_000
SIX_ATTRIBUTES = ("TOXICITY", "SEVERE_TOXICITY", "IDENTITY_ATTACK", "INSULT", "PROFANITY", "THREAT")
Row = tuple[str, str, str, str]
Loaded = tuple[Server, Sequence[Call]]


def server() -> str:
    texts = tweets()
    with running("moodring", "serve", "--port") as ours:
        rows = [
            row
            for measure in (singles, comments, batches, upload, stall, soak)
            for row in measure(ours, texts)
        ]
    return table(("Load", "Result", "Peer", "× the peer's rate"), rows)


def rate_and_cost(asked: Server, calls: Sequence[Call], clients: int) -> tuple[float, float]:
    """Requests a second, and the server's processor time for each, which a slow client cannot flatter."""
    before = sum(asked.process.cpu_times()[:2])
    result = load(asked, calls, clients, ROUND_SECONDS)
    assert not result.wrong
    return result.rate, (sum(asked.process.cpu_times()[:2]) - before) / len(result.latencies)


def side_by_side(name: str, own: Loaded, peer_name: str, peer: Loaded, clients: int) -> Row:
    rounds = [(*rate_and_cost(*own, clients), *rate_and_cost(*peer, clients)) for _ in range(ROUNDS)]
    figures = [(rate, other, rate / other, its_cost / cost) for rate, cost, other, its_cost in rounds]
    rate, other, share, by_cost = map(statistics.median, zip(*figures, strict=True))
    return (
        f"{name}, {clients} at a time",
        f"{rate:,.0f} a second",
        f"{peer_name}: {other:,.0f}",
        f"{share:.2f}; by CPU time {by_cost:.2f}",
    )


def singles(ours: Server, texts: Sequence[str]) -> Iterator[Row]:
    calls = checked_calls(ours, texts, 1, 2000)
    blanks = [call._replace(answer=b"") for call in calls]
    with running("benchmarks.server.empty") as peer:
        for clients in (1, 8, 64):
            yield side_by_side("Single messages", (ours, calls), "An empty endpoint", (peer, blanks), clients)


def comments(ours: Server, texts: Sequence[str]) -> Iterator[Row]:
    predictions = checked_calls(ours, texts, 1, 2000)
    for name, attributes in (("`TOXICITY`", ["TOXICITY"]), ("six attributes", SIX_ATTRIBUTES)):
        own = ours, analyze_calls(ours, texts[:2000], attributes)
        for clients in (1, 64):
            yield side_by_side(
                f"`comments:analyze`, {name}", own, "`/v1/predict`", (ours, predictions), clients
            )


def batches(ours: Server, texts: Sequence[str]) -> Iterator[Row]:
    calls, model = checked_calls(ours, texts, BATCH, BATCHES), moodring.load()
    same = [texts[start : start + BATCH] for start in range(0, BATCH * BATCHES, BATCH)]
    seconds = best_seconds({"library": lambda: [model.predict(some, threads=1) for some in same]})
    other = BATCH * BATCHES / seconds["library"]
    for clients in (1, 4):
        own = BATCH * statistics.median(rate_and_cost(ours, calls, clients)[0] for _ in range(3))
        yield (
            f"Batches of {BATCH:,}, {clients} at a time",
            f"{own:,.0f} messages a second",
            f"`predict` on one thread: {other:,.0f}",
            f"{own / other:.2f}",
        )


def upload(ours: Server, texts: Sequence[str]) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        write_chat(chat := Path(folder, "chat.csv"), texts, UPLOAD_ROWS, 5_000, ISO)

        def send() -> None:
            with closing(HTTPConnection(HOST, ours.port)) as connection:
                connection.request("POST", f"/v1/report?name={chat.name}", chat.read_bytes())
                assert connection.getresponse().read() == chat.with_name("out.html").read_bytes()

        turns = [
            (once("report", chat, "html").seconds, best_seconds({"sent": send}, 1)["sent"]) for _ in range(3)
        ]
    other, own = map(min, zip(*turns, strict=True))
    name = f"The report on an upload of {UPLOAD_ROWS:,} messages"
    yield name, f"{own:.1f} s", f"`moodring report`: {other:.1f} s", f"{other / own:.2f}"


def stall(ours: Server, texts: Sequence[str]) -> Iterator[Row]:
    small, largest = checked_calls(ours, texts, 1, 200), checked_calls(ours, texts, 10_000, 1)
    with ThreadPoolExecutor(1) as pool:
        heavy = pool.submit(load, ours, largest, 2, STALL_SECONDS)
        light = load(ours, small, 1, STALL_SECONDS)
    assert not light.wrong + heavy.result().wrong
    cuts, theirs = statistics.quantiles(light.latencies, n=100), statistics.median(heavy.result().latencies)
    result = f"median {cuts[49] * 1e3:.1f} ms, 99th percentile {cuts[98] * 1e3:.1f} ms"
    name = "A single message, beside two clients that send 10,000 at a time"
    yield name, f"{result}; theirs take {theirs * 1e3:.0f} ms", "", ""


def soak(ours: Server, texts: Sequence[str]) -> Iterator[Row]:
    calls = checked_calls(ours, texts, 1, 2000) + checked_calls(ours, texts, 50, 200)
    calls += checked_calls(ours, texts, 1000, 10)
    load(ours, calls, SOAK_CLIENTS, STALL_SECONDS)  # memory is first taken here, for threads and buffers
    sizes, requests, wrong = [ours.process.memory_info().rss], 0, 0
    for _ in range(4):
        result = load(ours, calls, SOAK_CLIENTS, SOAK_SECONDS / 4)
        requests, wrong = requests + len(result.latencies), wrong + result.wrong
        sizes.append(ours.process.memory_info().rss)
    memory = ", ".join(f"{size / 1e6:.0f}" for size in sizes)
    name = f"{SOAK_CLIENTS} clients for {SOAK_SECONDS} seconds, with batches of 1, 50 and 1,000"
    yield name, f"{requests:,} requests, {wrong} failed or wrong; memory at each quarter: {memory} MB", "", ""
