"""Perspective's protocol."""

import asyncio
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import moodring
from moodring.serve import limits
from moodring.serve.metrics import Metrics
from moodring.serve.perspective.analyzer import Analyzer
from moodring.serve.perspective.scale import Scale
from moodring.serve.perspective.sentences import sentences
from moodring.serve.settings import Settings

ANALYZE = "/v1alpha1/comments:analyze"
LABELS = {
    "TOXICITY": "offensive",
    "SEVERE_TOXICITY": "severe",
    "IDENTITY_ATTACK": "hate",
    "INSULT": "insult",
    "PROFANITY": "profanity",
    "THREAT": "threat",
    "SEXUALLY_EXPLICIT": "sexual",
}


def request(text, *attributes, **more):
    return {
        "comment": {"text": text},
        "requestedAttributes": {name: {} for name in attributes or ["THREAT"]},
        **more,
    }


def summaries(response):
    return {name: scores["summaryScore"]["value"] for name, scores in response["attributeScores"].items()}


@pytest.fixture(scope="module")
def analyze(serving, moderator):
    with serving(Settings(), moderator) as server:
        yield lambda body: server.ask(f"{ANALYZE}?key=any", body)


def test_response_has_googles_shape(analyze, moderator):
    score = {"value": moderator.predict_one("threat", "harm")["harm"].scores["threat"], "type": "PROBABILITY"}
    assert analyze(request("a threat 🔪", clientToken="7", doNotStore=True)).json == {
        "attributeScores": {
            "THREAT": {"spanScores": [{"begin": 0, "end": 11, "score": score}], "summaryScore": score}
        },
        "languages": ["en"],
        "detectedLanguages": ["en"],
        "clientToken": "7",
    }


@pytest.mark.parametrize("ending", ["", "_EXPERIMENTAL"])
@pytest.mark.parametrize("attribute", LABELS)
def test_each_attribute_follows_its_label(analyze, attribute, ending):
    scores = summaries(analyze(request(LABELS[attribute], *(name + ending for name in LABELS))).json)
    implied = {"TOXICITY" + ending} if attribute == "IDENTITY_ATTACK" else set()
    assert {name for name, score in scores.items() if score > 0.5} - implied == {attribute + ending}


def test_toxicity_is_on_perspectives_scale(server):
    text = "you are a stupid idiot"
    offensive = moodring.load().predict_one(text)["abuse"].scores["offensive"]
    rude, kind = (server.ask(ANALYZE, request(each, "TOXICITY")).json for each in (text, "thanks a lot"))
    assert summaries(rude) == {"TOXICITY": Scale.fitted()(offensive)}
    assert summaries(kind)["TOXICITY"] < 0.3 and summaries(rude)["TOXICITY"] > 0.7


def test_scale_joins_its_points_and_keeps_the_order():
    assert list(map(Scale([0, 0.5, 1], [0, 0.25, 1]), (0, 0.25, 0.5, 0.75, 1))) == [0, 0.125, 0.25, 0.625, 1]
    fitted = [Scale.fitted()(step / 1000) for step in range(1001)]
    assert fitted == sorted(set(fitted)) and (fitted[0], fitted[-1]) == (0, 1)


def test_spans_are_sentences_in_utf16(analyze):
    text = "Hi 🎉🎉 all. This is a threat!\n\nBye \ud83d"
    spans = analyze(request(text, spanAnnotations=True)).json["attributeScores"]["THREAT"]["spanScores"]
    assert [(span["begin"], span["end"], span["score"]["value"] > 0.5) for span in spans] == [
        (0, 13, False),
        (13, 32, True),
        (32, 37, False),
    ]


@settings(derandomize=True, deadline=None)
@given(st.text('a .!"\n。', min_size=1).filter(str.strip))
def test_sentences_make_up_the_text_and_none_is_blank(text):
    assert "".join(sentences(text)) == text and all(map(str.strip, sentences(text)))


def test_scores_under_the_threshold_are_left_out(analyze):
    asked = {"requestedAttributes": {name: {"scoreThreshold": 0.5} for name in ("THREAT", "INSULT")}}
    scores = analyze(request("Hello. A threat.", spanAnnotations=True) | asked).json["attributeScores"]
    assert list(scores) == ["THREAT"] and [span["begin"] for span in scores["THREAT"]["spanScores"]] == [7]
    assert "attributeScores" not in analyze(request("Hello.") | asked).json


@pytest.mark.parametrize(
    "body",
    [
        b"""{"comment": {"text": "threat", "type": null}, "requested_attributes": {"THREAT":
            {"score_threshold": "0.5", "score_type": "PROBABILITY"}}, "client_token": 7, "languages": "en",
            "span_annotations": true, "do_not_store": true, "context": {"entries": [{"text": "hi"}]}}""",
        b"""{comment: {text: 'threat'}, requestedAttributes: {THREAT:{}}, clientToken: "7",}""",
        json.dumps(
            request("threat", clientToken="7", context={"entries": [{"text": "a"}] * 20_000})
        ).encode(),
    ],
    ids=["snake_case", "bare keys", "long context"],
)
def test_other_spellings_get_the_same_answer(analyze, body):
    assert analyze(body).json == analyze(request("threat", clientToken="7")).json


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [
        (request(" \n"), "COMMENT_EMPTY", "Comment must be non-empty."),
        ({"requestedAttributes": {"THREAT": {}}}, "COMMENT_EMPTY", "non-empty"),
        (request("é" * 10_241), "COMMENT_TOO_LONG", "too many bytes. Value (20482)"),
        ({"comment": {"text": "a"}}, "NO_REQUESTED_ATTRIBUTES", "Missing requested_attributes"),
        (
            request("a", "FLIRTATION", dropUnsupportedAttributes=True),
            "INVALID_REQUEST",
            "attribute: FLIRTATION",
        ),
        (request("a", "\ud800"), "INVALID_REQUEST", "Unknown requested attribute"),
        (request("a", languages=["en", "de"]), "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE", "languages: en, de"),
        (request("привет"), "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE", "THREAT does not support request lang"),
        (request("a", comment={"text": "a", "type": "HTML"}), "INVALID_REQUEST", "PLAIN_TEXT"),
        (request("a", requestedAttributes={"THREAT": {"scoreType": "RAW"}}), "INVALID_REQUEST", "type RAW"),
        (request("a", spanAnotations=True), "INVALID_REQUEST", "unknown field `spanAnotations`"),
        (request(7), "INVALID_REQUEST", "comment.text"),
        *((body, "INVALID_REQUEST", "Invalid JSON") for body in (b"{", b"[]", b"[" * 99_999, b'"\xff"')),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_errors_have_googles_shape(analyze, body, kind, words):
    reply = analyze(body)
    error = reply.json["error"]
    assert (reply.status, error["code"], error["status"]) == (400, 400, "INVALID_ARGUMENT")
    assert error["details"][0]["errorType"] == kind and words in error["message"]


def test_named_english_is_scored_whatever_is_detected(analyze):
    response = analyze(request("привет threat", languages=["en-GB"])).json
    assert summaries(response)["THREAT"] > 0.5
    assert (response["languages"], response["detectedLanguages"]) == (["en-GB"], ["und"])


def test_unsupported_language_can_be_dropped(analyze):
    response = analyze(request("привет", dropUnsupportedAttributes=True)).json
    assert response == {"languages": ["und"], "detectedLanguages": ["und"]}


def test_attribute_that_the_model_lacks_is_refused_or_dropped(server_of, moderator):
    server = server_of(moodring.Model(moderator.scorer, [moderator.tasks["abuse"]]))
    assert "task harm" in server.ask(ANALYZE, request("a", "TOXICITY", "THREAT")).json["error"]["message"]
    for names, kept in ((["TOXICITY", "THREAT"], {"TOXICITY"}), (["THREAT"], set())):
        reply = server.ask(ANALYZE, request("a", *names, dropUnsupportedAttributes=True))
        assert (reply.status, set(reply.json.get("attributeScores", ()))) == (200, kept)


def test_requests_that_come_together_each_get_their_own_answers(moderator):
    analyzer, texts = Analyzer(moderator, Metrics()), ["threat", "Hi. offensive", "привет", "so " * 999]
    bodies = [
        json.dumps(request(text, *names, languages=["en"], spanAnnotations=True)).encode()
        for text in texts
        for names in (["THREAT"], ["TOXICITY", "THREAT"])
    ]

    async def ask():
        return await asyncio.gather(*map(analyzer, bodies)), [await analyzer(body) for body in bodies]

    together, in_turn = asyncio.run(ask())
    assert together == in_turn


def test_slow_model_is_never_scored_on_the_event_loop(server_of, moderator, monkeypatch):
    monkeypatch.setattr(moderator.scorer, "family", "careful")
    server = server_of(moderator)
    moderator.scorer.threads.clear()
    for path, body in ((ANALYZE, request("a. b", spanAnnotations=True)), ("/v1/predict", {"texts": ["a"]})):
        assert server.ask(path, body).status == 200
    assert moderator.scorer.threads and "loop" not in moderator.scorer.threads


def test_key_comes_in_any_of_googles_ways_but_only_to_googles_routes(server_of, moderator):
    server, body = server_of(moderator, key="a+b/c"), request("a")
    for query in ("?key=a+b/c", "?alt=json&key=a%2Bb%2Fc"):
        assert server.ask(ANALYZE + query, body).status == 200
    for headers in ({"X-Goog-Api-Key": "a+b/c"}, {"Authorization": "Bearer a+b/c"}):
        assert server.ask(ANALYZE, body, **headers).status == 200
    for path in (ANALYZE, f"{ANALYZE}?key=", f"{ANALYZE}?key=a", f"{ANALYZE}?monkey=a+b/c", "/batch"):
        assert server.ask(path, body).json["error"]["status"] == "UNAUTHENTICATED"
    assert server.ask("/v1/model?key=a+b/c").status == 401


def test_discovery_names_the_address_that_the_client_used(locked):
    path, proxy = "/$discovery/rest?version=v1alpha1", {"X-Forwarded-Proto": "https", "Host": "site.example"}
    assert locked.ask(path).json["rootUrl"] == locked.url
    assert locked.ask(path, **proxy).json["rootUrl"] == "https://site.example/"
    assert locked.ask("/$discovery/rest?version=v2").json["error"]["code"] == 404


@pytest.mark.parametrize(("parts", "words"), [(0, "multipart"), (limits.BATCH_REQUESTS + 1, "at most 1,000")])
def test_batch_is_refused_if_empty_or_too_long(server, parts, words):
    reply = server.ask(
        "/batch", b"--b\n\n" * parts + b"--b--", **{"Content-Type": "multipart/mixed; boundary=b"}
    )
    assert words in reply.json["error"]["message"]
