"""Finding the columns that say who wrote each message, and when."""

import re

import pyarrow as pa

from moodring.report.times import UNKNOWN, read_times, time_cells

# In order of preference, without case or punctuation. A handle tells people apart better than a name does.
_AUTHORS = """author authorusername username userscreenname screenname handle sender user authorname
    sendername from poster speaker reviewer reviewername commenter member nickname nick displayname
    authordisplayname customer customername name auteur autor autore absender usuario utilisateur benutzer
    authorid userid senderid reviewerid customerid""".split()
_TIMES = """datetime timestamp createdat createdutc created createdtime createtime createddate datecreated
    publishedat published postedat posted sentat sent time date ts datum fecha data zeit day""".split()
_TIME_ENDING = re.compile(r"date|time|timestamp|(?:ed|sent)(?:at|on)|utc|gmt")
_NOT_WHEN_WRITTEN = re.compile(r"user|account|author|birth|join|update|edit|modif|retriev|delet")
_SAMPLE_ROWS = 300


def author_column(schema: pa.Schema, text_column: str) -> str | None:
    names = {_plain(field.name): field.name for field in schema if not pa.types.is_nested(field.type)}
    return next((names[name] for name in _AUTHORS if names.get(name, text_column) != text_column), None)


def time_column(sample: pa.RecordBatch) -> str | None:
    """The best-named column that has dates. A `time` beside a `date` may hold only the time of day."""
    names = {_plain(field.name): field.name for field in sample.schema if not pa.types.is_nested(field.type)}
    named = [names[name] for name in _TIMES if name in names]
    others = [
        column
        for name, column in names.items()
        if (_TIME_ENDING.search(name) or pa.types.is_temporal(sample[column].type))
        and not _NOT_WHEN_WRITTEN.search(name)
    ]
    dated = [name for name in named + others if _has_dates(sample[name])]
    return next(iter(dated + named), None)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _has_dates(column: pa.Array) -> bool:
    readings = read_times(time_cells(column).drop_null()[:_SAMPLE_ROWS]).readings
    return any((minutes != UNKNOWN).any() for minutes in readings.values())
