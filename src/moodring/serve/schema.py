"""The bodies that the API takes and gives. They both check requests and describe them in OpenAPI."""

from typing import Annotated, Any

from msgspec import Meta, Struct, json

from moodring.serve import limits


class PredictRequest(Struct, forbid_unknown_fields=True):
    texts: Annotated[list[str | None], Meta(extra_json_schema={"maxItems": limits.TEXTS})]
    tasks: tuple[str, ...] | None = None
    scores: bool = False
    check_language: bool = True


class PredictResponse(Struct):
    """One object for each text, in order, with the columns of `Model.predict`."""

    results: list[dict[str, str | float | None]]


class ExplainRequest(Struct, forbid_unknown_fields=True):
    text: Annotated[str | None, Meta(extra_json_schema={"maxLength": limits.EXPLAINED_CHARACTERS})]
    task: str | None = None
    check_language: bool = True


class Span(Struct):
    """Offsets count Unicode code points."""

    start: int
    end: int
    weight: float
    text: str


class ExplainResponse(Struct):
    task: str
    status: str
    label: str | None
    confidence: float | None
    spans: list[Span]


class TaskDescription(Struct):
    labels: tuple[str, ...]
    kind: str
    thresholds: dict[str, float]
    default: bool


class ModelDescription(Struct):
    version: str
    family: str
    tasks: dict[str, TaskDescription]
    limits: dict[str, int]
    checks_language: bool


class ReportDetails(Struct, omit_defaults=True):
    """The report, or in `detail` why there is none, and what a form needs to offer choices."""

    html: str | None = None
    detail: str | None = None
    notes: list[str] = []
    columns: list[str] = []
    sheets: list[str] = []


class Problem(Struct):
    detail: str


_BODIES = (PredictRequest, PredictResponse, ExplainRequest, ExplainResponse, ModelDescription, Problem)
_REFERENCES, COMPONENTS = json.schema_components(_BODIES, ref_template="#/components/schemas/{name}")


def described(takes: type | None, gives: type | None, *refusals: int) -> dict[str, Any]:
    """A route's part of the OpenAPI description."""

    def content(body: type) -> dict[str, Any]:
        return {"content": {"application/json": {"schema": _REFERENCES[_BODIES.index(body)]}}}

    responses = {str(status): {"description": "Refused", **content(Problem)} for status in refusals}
    responses |= {"200": content(gives)} if gives else {}
    return {"responses": responses} | ({"requestBody": {"required": True, **content(takes)}} if takes else {})
