"""Turning DATA and --label into texts and labels, for the commands that need both."""

from difflib import get_close_matches
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any

import msgspec
import pyarrow as pa

from moodring import datasets
from moodring.cli.options import open_input
from moodring.cli.terminal import say
from moodring.errors import MoodringError
from moodring.files import Messages, ReadOptions, as_text
from moodring.files.columns import folded, is_json
from moodring.files.wording import counted

_FLAGS: dict[str, bool | None] = {
    **dict.fromkeys(("1", "1.0", "true", "yes"), True),
    **dict.fromkeys(("0", "0.0", "false", "no"), False),
    **dict.fromkeys(("", "nan"), None),
}


def data_set(data: str) -> datasets.DataSet | None:
    """A file comes before a data set of the same name."""
    return datasets.describe(data) if data in datasets.names() and not Path(data).is_file() else None


def read_labelled(
    data: str, label: str | None, reading: ReadOptions, split: str | None = None, output: Path | None = None
) -> tuple[list[Any], list[Any]]:
    """Without `split`, a data set gives its training part. `output` may not be one of the files read."""
    if data_set(data):
        if label is not None or reading != ReadOptions():
            raise MoodringError(
                f"{data} is a data set: --label and the options for reading files do not apply"
            )
        return datasets.labelled(data, split or "train")
    if data != "-" and not Path(data).exists():
        near = get_close_matches(data, datasets.names())
        raise MoodringError(
            f"there is no file or data set {data!r}"
            + (f": did you mean {' or '.join(near)}?" if near else "")
        )
    if split is not None:
        raise MoodringError(f"{data} is a file, and --split is for data sets")
    messages = open_input([data], reading, output)
    return _without_blanks(*_rows(messages, _label_columns(messages, label or "label")), reading.skip_bad)


def _label_columns(messages: Messages, wanted: str) -> list[str]:
    whole = folded(wanted) in map(folded, messages.schema.names)  # a column's own name may have a comma
    names = [messages.column(name, "--label") for name in ([wanted] if whole else wanted.split(","))]
    if messages.text_column in names:
        raise MoodringError(
            f"column {messages.text_column!r} cannot hold both the messages and the labels: "
            "give --column and --label different columns"
        )
    return list(dict.fromkeys(names))


def _rows(messages: Messages, columns: list[str]) -> tuple[list[Any], list[Any]]:
    """A label that is not given is None."""
    texts: list[Any] = []
    labels: list[Any] = []
    for batch in messages:
        texts += messages.texts(batch).to_pylist()
        labels += _cells(batch[columns[0]]) if len(columns) == 1 else _flagged(batch, columns, len(labels))
    return texts, labels


def _cells(column: pa.Array) -> list[Any]:
    if is_json(column.type):
        cells = [cell and msgspec.json.decode(cell) for cell in as_text(column.storage).to_pylist()]
    else:
        cells = column.to_pylist()
    return [None if _is_blank(cell) else cell for cell in cells]


def _is_blank(cell: Any) -> bool:
    return cell is None or cell != cell or (isinstance(cell, str) and not cell.strip())


def _flagged(batch: pa.RecordBatch, columns: list[str], rows_before: int) -> list[tuple[str, ...] | None]:
    """For each row, the names of the 0/1 columns that hold a 1."""
    flags = [_flags(batch[name], name, rows_before) for name in columns]
    named = cache(lambda row: None if None in row else tuple(compress(columns, row)))
    return list(map(named, zip(*flags, strict=True)))


def _flags(column: pa.Array, name: str, rows_before: int) -> list[bool | None]:
    cells = as_text(column).dictionary_encode("encode")
    meanings = []
    for at, cell in enumerate(cells.dictionary.to_pylist()):
        if (spelling := folded(cell or "")) not in _FLAGS:
            raise MoodringError(
                f"several label columns must each hold 0 or 1, but {name!r} has {cell[:40]!r} "
                f"in data row {rows_before + cells.indices.index(at).as_py() + 1:,}"
            )
        meanings.append(_FLAGS[spelling])
    return pa.array(meanings, pa.bool_()).take(cells.indices).to_pylist()


def _without_blanks(texts: list[Any], labels: list[Any], skip: bool) -> tuple[list[Any], list[Any]]:
    """A blank may mean "not labelled yet" or "none of these", so only the user can leave its text out."""
    blank = [row for row, label in enumerate(labels) if label is None]
    written = [row for row in blank if not _is_blank(texts[row])]
    if written and not skip:
        raise MoodringError(
            f"the label is blank in {counted(len(written), 'row')} of {len(labels):,}, first in data row "
            f"{written[0] + 1:,}: fill it in, or leave such rows out with --skip-bad"
        )
    if not blank:
        return texts, labels
    say(f"Left out {counted(len(blank), 'row')} with a blank label")
    kept = [row for row, label in enumerate(labels) if label is not None]
    return [texts[row] for row in kept], [labels[row] for row in kept]
