"""From a request's body to the model, and from the model's answer to JSON."""

import json
from collections.abc import Sequence
from functools import lru_cache
from importlib.metadata import version
from typing import Any

import msgspec
import pyarrow as pa

from moodring.model.model import Model
from moodring.serve import limits, schema
from moodring.serve.bodies import TOO_MANY_TEXTS, parsed
from moodring.serve.limits import Refusal

# Other requests wait while cells are turned to JSON, so that is done in short turns.
_CELLS_A_TURN = 20_000
_NOT_ENGLISH = "καλημέρα σε όλους"  # a model declines it only if it has a language check


def predictions(model: Model, body: bytes) -> tuple[bytes, int]:
    """The response, and the number of texts."""
    request = parsed(body, schema.PredictRequest)
    if len(request.texts) > limits.TEXTS:
        raise Refusal(422, TOO_MANY_TEXTS)
    table = model.predict(request.texts, request.tasks, request.scores, request.check_language, threads=1)
    batches = table.to_batches(-(-_CELLS_A_TURN // table.num_columns))
    turns = (msgspec.json.encode(_rows(batch))[1:-1] for batch in batches)
    return b'{"results":[%b]}' % b",".join(turns), len(table)


def results(
    model: Model,
    texts: list[str | None],
    tasks: Sequence[str] | None = None,
    scores: bool = False,
    check_language: bool = True,
) -> list[Any]:
    """A row for each of a few texts, ready to encode."""
    if len(texts) == 1 and not scores:  # a table would take three times as long
        return [model.predict_one(texts[0], tasks, check_language).row()]
    table = model.predict(texts, tasks, scores, check_language, threads=1)
    return [row for batch in table.to_batches() for row in _rows(batch)]


def explanation(model: Model, body: bytes) -> bytes:
    request = parsed(body, schema.ExplainRequest)
    if len(request.text or "") > limits.EXPLAINED_CHARACTERS:
        raise Refusal(422, f"a text to explain may have at most {limits.EXPLAINED_CHARACTERS:,} characters")
    why = model.explain(request.text, request.task, request.check_language)
    spans = [schema.Span(*span) for span in why.spans]
    return as_json(schema.ExplainResponse(why.task, why.status, why.label, why.confidence, spans))


def description(model: Model) -> bytes:
    """It leaves out `model.about`, which may name the owner's files."""
    tasks = {
        name: schema.TaskDescription(task.labels, task.kind, task.thresholds, task.default)
        for name, task in model.tasks.items()
    }
    stated = {
        "body_bytes": limits.BODY_BYTES,
        "texts": limits.TEXTS,
        "explained_characters": limits.EXPLAINED_CHARACTERS,
        "upload_bytes": limits.UPLOAD_BYTES,
    }
    checks_language = model.predict_one(_NOT_ENGLISH).status != "ok"
    return as_json(schema.ModelDescription(version("moodring"), model.family, tasks, stated, checks_language))


def warm_up(model: Model) -> None:
    """Compile and load all that a request could need."""
    texts = ["thanks, see you soon", "¿qué tal? 你好 🙂", "", None, "and so on " * 100]
    for some in (texts[:1], texts, texts * 4):
        results(model, some)
    explanation(model, msgspec.json.encode({"text": texts[0]}))


def as_json(value: object) -> bytes:
    """In ASCII, which alone can carry a lone surrogate back."""
    return json.dumps(msgspec.to_builtins(value), separators=(",", ":")).encode()


def _rows(batch: pa.RecordBatch) -> list[msgspec.Struct]:
    return list(map(_row_type(tuple(batch.schema.names)), *(column.to_pylist() for column in batch.columns)))


@lru_cache(maxsize=64)
def _row_type(names: Sequence[str]) -> Any:
    fields = {f"column{at}": name for at, name in enumerate(names)}
    return msgspec.defstruct("Row", list(fields), rename=fields, gc=False)
