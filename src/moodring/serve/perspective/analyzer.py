"""`comments:analyze`: from a request's body to the response's."""

import asyncio
from itertools import accumulate
from typing import Any

import msgspec

from moodring.model.model import Model
from moodring.serve.answers import as_json
from moodring.serve.metrics import Metrics
from moodring.serve.perspective.attributes import SOURCES, Attributes, Scored
from moodring.serve.perspective.errors import Invalid, unsupported_language
from moodring.serve.perspective.request import AnalyzeCommentRequest, read_request
from moodring.serve.perspective.sentences import sentences, utf16_length
from moodring.serve.rounds import Rounds, most_on_loop

_ENGLISH, _UNDETERMINED = "en", "und"
_Span = tuple[int, int, Scored]


class Analyzer:
    def __init__(self, model: Model, metrics: Metrics) -> None:
        self._attributes, self._metrics, self._small = Attributes(model), metrics, most_on_loop(model)
        self._with_others = Rounds(self._attributes.score)

    async def __call__(self, body: bytes) -> bytes:
        request, score = read_request(body), self._with_others if len(body) <= self._small else self._aside
        names, text = self._supported(request), request.comment.text
        (whole,) = await score([text], names, True)
        if whole.status == "empty":
            raise Invalid("Comment must be non-empty.", "COMMENT_EMPTY")
        detected = _ENGLISH if whole.status == "ok" else _UNDETERMINED
        languages, scores = request.languages or [detected], {}
        if all(map(_is_english, languages)):
            if whole.status != "ok":  # the caller knows better
                (whole,) = await score([text], names, False)
            spans = [(0, utf16_length(text), whole)]
            if request.span_annotations and len(parts := sentences(text)) > 1:
                spans = _placed(parts, await score(parts, names, False))
            scores = _attribute_scores(request, names, whole, spans)
        elif not request.drop_unsupported_attributes:
            raise unsupported_language(names[0], request.languages, detected)
        self._metrics.texts.inc()
        return _response(scores, languages, detected, request.client_token)

    async def _aside(self, texts: list[str], names: tuple[str, ...], check_language: bool) -> list[Scored]:
        return await asyncio.to_thread(self._attributes.score, texts, names, check_language)

    def _supported(self, request: AnalyzeCommentRequest) -> tuple[str, ...]:
        names, offered = tuple(request.requested_attributes), self._attributes.offered
        if offered.issuperset(names):
            return names
        for name in names:
            if name not in SOURCES:
                raise Invalid(f"Unknown requested attribute: {name}")
            if name not in offered and not request.drop_unsupported_attributes:
                needs = "a model whose task {} has the label {}".format(*SOURCES[name])
                raise Invalid(f"Unknown requested attribute: {name}. It needs {needs}")
        return tuple(name for name in names if name in offered)


def _is_english(code: str) -> bool:
    return code == _ENGLISH or code.lower().replace("_", "-").partition("-")[0] in (_ENGLISH, "eng")


def _placed(parts: list[str], scored: list[Scored]) -> list[_Span]:
    ends = list(accumulate(map(utf16_length, parts)))
    return [span for span in zip([0, *ends], ends, scored, strict=False) if span[2].status == "ok"]


def _attribute_scores(
    request: AnalyzeCommentRequest, names: tuple[str, ...], whole: Scored, spans: list[_Span]
) -> dict[str, Any]:
    """A score under its attribute's threshold is left out, and so is an attribute that has none left."""
    scores = {}
    for at, name in enumerate(names):
        least = request.requested_attributes[name].score_threshold
        kept: dict[str, Any] = {}
        if span_scores := [
            {"begin": begin, "end": end, "score": {"value": part.values[at], "type": "PROBABILITY"}}
            for begin, end, part in spans
            if part.values[at] >= least
        ]:
            kept["spanScores"] = span_scores
        if whole.values[at] >= least:
            kept["summaryScore"] = {"value": whole.values[at], "type": "PROBABILITY"}
        if kept:
            scores[name] = kept
    return scores


def _response(scores: dict[str, Any], languages: list[str], detected: str, token: str) -> bytes:
    """Google leaves out a field that is empty."""
    response: dict[str, Any] = {"attributeScores": scores} if scores else {}
    response["languages"], response["detectedLanguages"] = languages, [detected]
    if token:
        response["clientToken"] = token
    try:
        return msgspec.json.encode(response)
    except UnicodeError:
        return as_json(response)
