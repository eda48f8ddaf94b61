"""Finding the columns that say who wrote each message, and when."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.files import as_text
from moodring.report.times import DAY, UNKNOWN, read_times, time_cells, times_of_day

# In order of preference, without case or punctuation. A handle tells people apart better than a name does.
_AUTHORS = """author authorusername username userscreenname screenname handle sender user authorname
    sendername from poster speaker reviewer reviewername commenter member nickname nick displayname
    authordisplayname customer customername requester requestername name fullname auteur autor autore absender
    usuario utilisateur benutzer authorid userid senderid reviewerid customerid""".split()
_LIKE_AN_AUTHOR = re.compile(
    r"(?:post|creat|submitt|report|review|publish|rais|open|comment|tweet|ask)edby|(?:sent|written)by"
    r"|(?:author|sender|reviewer|commenter|respondent|guest|client|player|user|screen|profile)name$"
    r"|(?:author|sender|reviewer|commenter|respondent|handle)$"
)
_SOMEONE_ELSE = re.compile(r"reply|retweet|quot|parent|mention|assign|recipient")
_TIMES = """datetime timestamp createdat createdutc created createdtime createtime createddate datecreated
    publishedat published postedat posted sentat sent time date ts datum fecha data zeit day""".split()
_LIKE_A_TIME = re.compile(r"date|time|(?:ed|sent)(?:at|on)|utc|gmt|created|submitted|posted|received")
_NOT_WHEN_WRITTEN = re.compile(r"user|account|author|birth|join|update|(?<!cr)edit|modif|retriev|delet|id$")
_NOT_A_TIME_OF_DAY = re.compile(r"duration|elapsed|length|wait|handl|respon|resol|spent|taken")
_SAMPLE_ROWS = 300
_LEAST_DATED = 0.2  # of a column whose name does not tell


def author_column(schema: pa.Schema, text_column: str) -> str | None:
    names = {plain: name for plain, name in _plain_names(schema).items() if name != text_column}
    alike = [plain for plain in names if _LIKE_AN_AUTHOR.search(plain) and not _SOMEONE_ELSE.search(plain)]
    return next((names[plain] for plain in _AUTHORS + alike if plain in names), None)


def time_columns(
    sample: pa.RecordBatch, text_column: str, given: str | None
) -> tuple[str | None, str | None]:
    """The column of dates, and the column of their times of day if those stand apart."""
    names = {plain: name for plain, name in _plain_names(sample.schema).items() if name != text_column}
    dates: str | None
    if given is not None and not _has_times_of_day(sample[given]):
        dates, clocks = given, list(names.values())
    else:
        dates, clocks = _date_column(sample, names) or given, [given] if given else list(names.values())
    if dates is None or not _has_bare_dates(sample[dates]):
        return dates, None
    position = sample.schema.names.index
    # Of two that are as near, the one after it.
    nearest = sorted(clocks, key=lambda name: abs(position(name) - position(dates) - 0.1))
    likely = (name for name in nearest if name == given or not _NOT_A_TIME_OF_DAY.search(name.casefold()))
    return dates, next((name for name in likely if _has_times_of_day(sample[name])), None)


def _date_column(sample: pa.RecordBatch, names: dict[str, str]) -> str | None:
    """The best-named column that has dates, or else any that has. Numbers count only under a fitting name."""
    named = [names[plain] for plain in _TIMES if plain in names]
    others = {plain: name for plain, name in names.items() if not _NOT_WHEN_WRITTEN.search(plain)}
    for name in named + [name for plain, name in others.items() if _LIKE_A_TIME.search(plain)]:
        if _dated(sample[name]).any():
            return name
    for name in others.values():
        written = pc.match_substring_regex(
            as_text(_filled(sample[name])), r"\d[-/. ,].*[-/. :]\d|[a-zA-Z]\W+\d"
        )
        if pc.any(written).as_py() and _dated(sample[name]).mean() >= _LEAST_DATED:
            return name
    return next(iter(named), None)


def _plain_names(schema: pa.Schema) -> dict[str, str]:
    flat = [field.name for field in schema if not pa.types.is_nested(field.type)]
    return {re.sub(r"[\W_]", "", name.casefold()): name for name in flat if flat.count(name) == 1}


def _filled(column: pa.Array) -> pa.Array:
    """Some cells that are not blank, from all along the column."""
    cells = time_cells(column).drop_null()
    return cells[:: len(cells) // _SAMPLE_ROWS + 1]


def _minutes(column: pa.Array) -> np.ndarray:
    return np.max(list(read_times(_filled(column)).readings.values()), axis=0)


def _dated(column: pa.Array) -> np.ndarray:
    return _minutes(column) != UNKNOWN


def _has_bare_dates(column: pa.Array) -> bool:
    minutes = _minutes(column)
    return bool((minutes != UNKNOWN).any()) and not (minutes[minutes != UNKNOWN] % DAY).any()


def _has_times_of_day(column: pa.Array) -> bool:
    cells = _filled(column)
    return 2 * int(np.count_nonzero(times_of_day(cells) != UNKNOWN)) > len(cells)
