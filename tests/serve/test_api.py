"""The HTTP API."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import moodring
from moodring.serve import limits
from moodring.serve.bodies import ValueCounter
from moodring.serve.metrics import Metrics
from moodring.serve.predictor import Predictor

TEXTS = [
    "so proud of you 🎉",
    None,
    "",
    "half \ud83d an emoji",
    'a "quote",\\ and\0 more',
    "das ist wirklich nicht gut",
]
OPTIONS = [
    {},
    {"scores": True},
    {"tasks": ["emoji20", "sentiment"]},
    {"tasks": ["abuse"], "check_language": False},
]


def expected(texts, **options):
    return moodring.load().predict(texts, **options).to_pylist()


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize("texts", [[], *([text] for text in TEXTS), TEXTS, TEXTS * 800], ids=len)
def test_results_are_the_librarys_to_the_last_digit(server, texts, options):
    results = server.ask("/v1/predict", {"texts": texts, **options}).json["results"]
    assert [list(row.items()) for row in results] == [list(row.items()) for row in expected(texts, **options)]


def test_requests_that_come_together_each_get_their_own_answers():
    predictor = Predictor(moodring.load(), Metrics())
    bodies = [{"texts": TEXTS[at % 6 :][: at % 3], **OPTIONS[at % 4]} for at in range(24)]

    async def ask(body):
        async def receive():
            return {"type": "http.request", "body": json.dumps(body).encode()}

        return json.loads(await predictor({"headers": []}, receive))["results"]

    async def all_at_once():
        wrong = [{"texts": ["a"], "tasks": ["mood"]}] * 2
        return await asyncio.gather(*map(ask, wrong + bodies), return_exceptions=True)

    first, second, *results = asyncio.run(all_at_once())
    assert isinstance(first, moodring.MoodringError) and isinstance(second, moodring.MoodringError)
    assert results == [expected(**body) for body in bodies]


@pytest.mark.parametrize("text", ["🎉 thanks, you useless clown", "half \ud83d gone", "", None])
def test_explanation_is_the_librarys(server, text):
    why = moodring.load().explain(text, "abuse")
    reply = server.ask("/v1/explain", {"text": text, "task": "abuse"})
    assert reply.json == vars(why) | {"spans": [span._asdict() for span in why.spans]}


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("predict", b"", "not JSON"),
        ("predict", b'{"texts": ["\xff"]}', "not JSON"),
        ("predict", b"[" * 100_000, "not JSON"),
        ("predict", {"texts": "one"}, "Expected `array`"),
        ("predict", {"texts": ["a", 7]}, "texts[1]"),
        ("predict", {"text": "one"}, "unknown field `text`"),
        ("predict", {"texts": [], "\ud800": 1}, "body"),
        ("predict", {"texts": ["a"], "tasks": ["mood\ud800"]}, "choose from sentiment"),
        ("predict", {"texts": ["a"], "tasks": []}, "no task"),
        ("predict", {"texts": ["a"] * (limits.TEXTS + 1)}, "at most 10,000 texts"),
        ("explain", {"text": "a", "task": "mood"}, "choose from sentiment"),
        ("explain", {"text": "a" * (limits.EXPLAINED_CHARACTERS + 1)}, "at most 20,000 characters"),
        ("report?name=../../notes.csv", b"a,b\n1,2\n", "notes.csv has no column of messages"),
        ("report?column=%00", b"text\nhello\n", "NUL"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_request_is_told_its_cause(server, path, body, cause):
    reply = server.ask(f"/v1/{path}", body)
    assert reply.status == 422
    assert cause in reply.json["detail"] and "moodring-" not in reply.json["detail"]


def test_most_texts_are_taken_whatever_commas_they_hold(server):
    reply = server.ask("/v1/predict", {"texts": ['a, "b", c\\'] * limits.TEXTS, "tasks": ["abuse"]})
    assert len(reply.json["results"]) == limits.TEXTS


@pytest.mark.parametrize(
    ("path", "length", "start", "status"),
    [
        ("/v1/predict", limits.BODY_BYTES + 1, b"", 413),
        ("/v1/explain", limits.BODY_BYTES + 1, b"", 413),
        ("/v1/report", limits.UPLOAD_BYTES + 1, b"", 413),
        ("/v1/predict", limits.BODY_BYTES, b'{"texts": [' + b'"a",' * 11_000, 422),
    ],
    ids=["predict", "explain", "report", "texts"],
)
def test_limit_is_enforced_before_the_body_has_arrived(server, path, length, start, status):
    with server.connect() as connection:
        connection.request("POST", path, start, {"Content-Length": str(length)})
        assert connection.getresponse().status == status


def test_body_of_unstated_length_is_cut_off_at_the_limit(server):
    reply = server.ask("/v1/predict", iter([b'{"texts": ["', *[b"a" * limits.MIB] * 17, b'"]}']))
    assert (reply.status, reply.json["detail"]) == (413, "the body is over the limit of 16 MiB")


@pytest.mark.parametrize("path", ["/v1/predict", "/v1/report", "/v1alpha1/comments:analyze", "/batch"])
@pytest.mark.parametrize("start", [b"", b"{"])
def test_body_that_stops_arriving_is_given_up(server, monkeypatch, path, start):
    monkeypatch.setattr(limits, "SECONDS", 0)
    with server.connect() as connection:
        connection.request("POST", path, start, {"Content-Length": "20"})
        assert connection.getresponse().status == 408


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.text('a,"\\'), min_size=1, max_size=6), st.integers(1, 9))
def test_values_are_counted_however_the_body_is_cut(texts, size):
    body, counter = json.dumps(texts).encode(), ValueCounter()
    assert [counter.add(body[at : at + size]) for at in range(0, len(body), size)][-1] == len(texts) - 1


class Scripted:
    """A scorer that waits or fails when a text tells it to."""

    family = "fast"

    def __init__(self):
        self.entered, self.released = threading.Event(), threading.Event()

    def logits(self, texts, outputs):
        if "wait" in texts.strings():
            self.entered.set()
            self.released.wait(60)
        if "my secret" in texts.strings():
            raise RuntimeError(texts.strings())
        return np.zeros((texts.rows, outputs), np.float32)


@pytest.fixture
def scripted(server_of):
    scorer = Scripted()
    return scorer, server_of(moodring.Model(scorer, [moodring.Task("label", ("a", "b"))]))


def test_large_requests_do_not_hold_up_small_ones(scripted):
    scorer, server = scripted
    with ThreadPoolExecutor(12) as pool:
        large = [pool.submit(server.ask, "/v1/predict", {"texts": ["wait"] * 9000}) for _ in range(12)]
        scorer.entered.wait(60)
        small = [server.ask("/v1/predict", {"texts": ["hello"] * count}).status for count in (1, 500)]
        assert small == [200, 200] and not any(request.done() for request in large)
        scorer.released.set()
    assert {request.result().status for request in large} == {200}


@pytest.mark.parametrize("path", ["predict", "explain"])
def test_failure_is_logged_without_the_message(scripted, caplog, path):
    text = "my secret"
    reply = scripted[1].ask(f"/v1/{path}", {"texts": [text]} if path == "predict" else {"text": text})
    scripted[1].ask("/healthz")  # by now the log is written
    assert reply.status == 500 and "detail" in reply.json
    assert "RuntimeError" in caplog.text and text not in caplog.text + reply.body.decode()


def test_model_is_described(server):
    abuse = server.ask("/v1/model").json["tasks"]["abuse"]
    assert abuse["labels"] == ["offensive", "attack", "hate"]
    assert abuse["thresholds"] == moodring.load().tasks["abuse"].thresholds


def test_openapi_describes_every_route_and_resolves(server):
    reply = server.ask("/openapi.json")
    assert set(reply.json["paths"]) == {
        "/v1/predict",
        "/v1/explain",
        "/v1/model",
        "/v1/report",
        "/healthz",
        "/metrics",
    }
    named = {part.partition('"')[0] for part in reply.body.decode().split("#/components/schemas/")[1:]}
    assert "PredictRequest" in named and named <= set(reply.json["components"]["schemas"])


def test_metrics_count_requests_and_texts_but_name_no_strange_path(scripted):
    _, server = scripted
    server.ask("/v1/predict", {"texts": ["a", "b", "c"]})
    server.ask("/v1/predict", b"")
    server.ask("/private-words")
    metrics = server.ask("/metrics").body.decode()
    assert "moodring_texts_total 3.0" in metrics and "private-words" not in metrics
    for path, status in (("/v1/predict", 200), ("/v1/predict", 422), ("other", 404)):
        assert f'moodring_request_seconds_count{{path="{path}",status="{status}"}} 1.0' in metrics


@pytest.mark.parametrize(
    "path", ["/v1/predict", "/v1/explain", "/v1/report", "/v1/model", "/metrics", "/new"]
)
@pytest.mark.parametrize("header", ["", "Bearer ", "Bearer open", "Basic open-sesame", "Bearer é"])
def test_key_is_required(locked, path, header):
    reply = locked.ask(path, {"texts": []}, Authorization=header)
    assert (reply.status, reply.headers["WWW-Authenticate"]) == (401, 'Bearer realm="moodring"')


def test_key_admits_and_health_needs_none(locked):
    assert locked.ask("/v1/predict", {"texts": []}, Authorization="bearer open-sesame").status == 200
    assert locked.ask("/healthz").json == {"status": "ok"}


def test_without_a_key_other_sites_pages_are_refused(server):
    assert server.ask("/v1/model", Host="localhost:8000", Origin="http://localhost:3000").status == 200
    assert server.ask("/v1/model", Host="localhost.example").status == 403
    assert server.ask("/v1/predict", {"texts": []}, Origin="https://site.example").status == 403


@pytest.mark.parametrize("key", [None, "k"])
def test_only_an_allowed_origin_may_call(server_of, moderator, key):
    server = server_of(moderator, key=key, local_only=not key, origins=("https://site.example",))
    wishes = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    for origin, allowed in (
        ("https://site.example", "https://site.example"),
        ("https://other.example", None),
    ):
        with server.connect() as connection:
            connection.request("OPTIONS", "/v1/predict", headers={"Origin": origin, **wishes})
            preflight = connection.getresponse()
        reply = server.ask("/v1/predict", {"texts": []}, Origin=origin, Authorization="Bearer k")
        assert [each.headers["Access-Control-Allow-Origin"] for each in (preflight, reply)] == [allowed] * 2
        assert reply.status == (200 if allowed or key else 403)


def test_no_other_origin_may_read_answers_by_default(locked):
    assert "Access-Control-Allow-Origin" not in locked.ask("/healthz", Origin="https://site.example").headers


def test_careful_model_answers_as_the_library_does(server_of, tmp_path, monkeypatch):
    pytest.importorskip("tests.tiny_careful").install(tmp_path, monkeypatch)
    server, texts = server_of(careful=True), ["a bad day"]
    results = server.ask("/v1/predict", {"texts": texts}).json["results"]
    assert results == moodring.load(careful=True).predict(texts).to_pylist() != expected(texts)


def test_another_language_is_declined_unless_the_check_is_off(server):
    for options, status in (({}, "unsupported_language"), ({"check_language": False}, "ok")):
        assert (
            server.ask("/v1/predict", {"texts": ["спасибо"], **options}).json["results"][0]["status"]
            == status
        )
        assert server.ask("/v1/explain", {"text": "спасибо", **options}).json["status"] == status
    upload = "text\nспасибо\n".encode()
    assert (
        b"every message that was read was judged"
        in server.ask("/v1/report?check_language=false", upload).body
    )
    assert server.ask("/v1/report?check_language=maybe", upload).status == 422
