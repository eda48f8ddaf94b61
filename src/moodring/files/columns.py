"""Finding a table's columns: the one that holds the messages, and any that a user names."""

import re
from collections.abc import Sequence
from itertools import islice

import msgspec
import pyarrow as pa
import pyarrow.compute as pc

from moodring.errors import MoodringError
from moodring.files.wording import listing

_TEXT_WORDS = frozenset(
    """text message msg comment body content tweet post review sentence feedback utterance reply response
    answer caption texte texto testo tekst kommentar commentaire comentario comentário commento nachricht
    mensaje mensagem messaggio bericht""".split()
)
_COLUMN_WORDS = _TEXT_WORDS | frozenset(
    """id index no number name first last full user username handle author sender from to speaker customer
    email date time timestamp created at day year label class category type kind topic tag subject title
    description summary note question opinion complaint reason rating star score sentiment emotion source
    channel product language lang country city location url statu your datum nom nombre nome fecha autor
    usuario respondent reviewer guest remark""".split()
)
_DISCORD_CSV = {"AuthorID", "Content", "Reactions"}  # whose reactions can be wordier than its messages
_SAMPLE_ROWS = 300
_SAMPLE_CHARACTERS = 400
PROSE_WORDS = 3
_NAME_WORD = re.compile(r"[^\W_]+")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_DIGIT = re.compile(r"\d")
# A run of letters, or two characters of a script that is written without spaces.
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u4e00-\u9fff]{1,2}|\S*[^\W\d_]\S*|[^\0-\u2000]")


def _name_words(name: str) -> list[str]:
    """Of a sentence, only enough to tell that it is no name."""
    opening = "".join(f"{found[0]} " for found in islice(_NAME_WORD.finditer(name), PROSE_WORDS + 1))
    return [word.removesuffix("s") for word in _NAME_WORD.findall(_CAMEL.sub(" ", opening).casefold())]


def is_text_name(name: str) -> bool:
    """True of `Text`, `comments` and `full_text`."""
    words = _name_words(name)
    is_name = (len(words) == 1 and words[0] in _TEXT_WORDS) or words == ["full", "text"]
    return is_name and not name.endswith(("!", "?", "."))


def ends_in_text_name(name: str) -> bool:
    """True also of `reviewText` and `Customer comment`, but not of `comment_id`."""
    words = _name_words(name)
    return 0 < len(words) <= PROSE_WORDS and words[-1] in _TEXT_WORDS


def is_usual_name(name: str) -> bool:
    """True of `Date`, `Customer comment` and `tweet_id`, but not of `great post`."""
    words = _name_words(name)
    known = [word in _COLUMN_WORDS for word in words]
    return (
        0 < len(words) <= PROSE_WORDS
        and name[-1].isalnum()
        and (all(known) or (known[-1] and " " not in name))
    )


def unique(names: Sequence[str]) -> list[str]:
    """Number the names that repeat, so that no column hides another."""
    taken = set(names)
    result: dict[str, None] = {}
    for position, name in enumerate(names, 1):
        if name in result:
            name = f"{name or 'column'}_{position}"
            while name in taken:
                name += "_"
            taken.add(name)
        result[name] = None
    return list(result)


def folded(name: str) -> str:
    return name.strip().casefold()


def find_column(names: Sequence[str], wanted: str, option: str, where: str, noun: str = "column") -> str:
    """The column that `wanted` means, in any letter case. `option` is how the user can name another."""
    found = [wanted] if wanted in names else [name for name in names if folded(name) == folded(wanted)]
    if len(found) != 1:
        raise MoodringError(f"{where} has no {noun} {wanted!r}: give {option} one of {listing(names)}")
    return found[0]


def text_column(sample: pa.RecordBatch, wanted: str | None, where: str) -> str:
    """The column of messages: the one asked for, or the only one that its name or content makes likely."""
    names = sample.schema.names
    if wanted is not None:
        return find_column(names, wanted, "--column", where)
    likely = likely_text_columns(sample)
    if len(likely) > 1:
        raise MoodringError(
            f"{where} has several columns that may hold the messages: give --column one of {listing(likely)}"
        )
    if not likely:
        raise MoodringError(
            f"{where} has no column of messages that is plain to see: give --column one of {listing(names)}"
        )
    return likely[0]


def likely_text_columns(sample: pa.RecordBatch) -> list[str]:
    if _DISCORD_CSV.issubset(sample.schema.names):
        return ["Content"]
    words = {
        name: mean_words(as_text(column).to_pylist())
        for name, column in zip(sample.schema.names, sample.slice(0, _SAMPLE_ROWS).columns, strict=True)
        if _may_hold_text(column.type) and not _is_nested(column)
    }
    prose = [name for name, mean in words.items() if (mean or 0) >= PROSE_WORDS]
    for matches in (is_text_name, ends_in_text_name):
        # A column `review` may hold stars, and one named `post` ids.
        named = [
            name for name, mean in words.items() if matches(name) and (mean != 0 or folded(name) == "text")
        ]
        if not named:
            continue
        if len(named) == 1 and folded(named[0]) == "text":
            return named
        return [name for name in named if name in prose] or named + prose
    # Beside other columns, cells of a word or two are as likely to be names or categories.
    return prose if len(sample.schema) > 1 else list(words)


def _may_hold_text(kind: pa.DataType) -> bool:
    if pa.types.is_dictionary(kind):
        return _may_hold_text(kind.value_type)
    return is_text(kind) or is_binary(kind) or is_json(kind) or pa.types.is_null(kind)


def _is_nested(column: pa.Array) -> bool:
    return is_json(column.type) and pc.all(pc.match_substring_regex(column.storage, r"^[\[{]")).as_py()


def mean_words(cells: Sequence[str | None]) -> float | None:
    """None for a column with no values."""
    filled = [cell[:_SAMPLE_CHARACTERS] for cell in cells if cell and cell.strip()]
    return sum(map(_words, filled)) / len(filled) if filled else None


def _words(cell: str) -> int:
    """A cell that is rich in digits is a date or an id, whatever letters it has."""
    return 0 if 3 * len(_DIGIT.findall(cell)) > len(cell) else len(_WORD.findall(cell))


def is_text(kind: pa.DataType) -> bool:
    return kind in (pa.string(), pa.large_string(), pa.string_view())


def is_binary(kind: pa.DataType) -> bool:
    return kind in (pa.binary(), pa.large_binary(), pa.binary_view()) or pa.types.is_fixed_size_binary(kind)


def is_json(kind: pa.DataType) -> bool:
    return isinstance(kind, pa.JsonType)


def as_json_text(column: pa.Array) -> pa.Array:
    """Each value as JSON, for the types that Arrow cannot write as text."""
    if is_json(column.type):
        return column.storage.cast(pa.string())
    encode = msgspec.json.Encoder(enc_hook=str).encode
    try:
        values = column.to_pylist()
    except OverflowError:
        raise MoodringError("a list or object holds a date past the year 9999: write .parquet") from None
    return pa.array([None if value is None else encode(value) for value in values], pa.string())


def as_text(column: pa.Array) -> pa.Array:
    """Any column as plain strings, with its nulls. Lists and objects become JSON, and raw bytes base64."""
    if column.type == pa.string():
        return column
    if pa.types.is_dictionary(column.type):
        return as_text(column.dictionary).take(column.indices)
    if not isinstance(column.type, pa.BaseExtensionType):
        try:
            return column.cast(pa.string())
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
            pass
    encoded = as_json_text(column)
    if not pc.any(pc.starts_with(encoded, '"')).as_py():
        return encoded
    cells = encoded.to_pylist()
    return pa.array([msgspec.json.decode(c) if c and c[0] == '"' else c for c in cells], pa.string())
