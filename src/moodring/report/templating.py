"""Filling a template. Every value is escaped, so a user's text stays text."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from moodring.files.wording import counted
from moodring.report import phrasing


def fill(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("moodring.report"),
        autoescape=True,
        undefined=StrictUndefined,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "counted": counted,
        "number": "{:,}".format,
        "extent": "{:.2%}".format,
        "percent": phrasing.percent,
        "points": phrasing.points,
        "moment": phrasing.moment,
        "period": phrasing.period,
    }
    return environment
