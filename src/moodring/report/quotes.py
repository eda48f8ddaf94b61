"""Turning rows of the spool into quotes, with who else sent the same text."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from moodring.model.task import Task
from moodring.report.figures import Quote
from moodring.report.groups import shortened
from moodring.report.needs import need_names
from moodring.report.passages import Passage
from moodring.report.records import places_in
from moodring.report.survey import Survey
from moodring.report.tally import Tally

_SENDERS = 5
_DIGITS = 6  # of a text's number, which leads the key of each of its senders


class Quoter:
    """Holds the messages of some rows. It goes through the spool once, to count their texts' repeats."""

    def __init__(self, survey: Survey, rows: Iterable[int]) -> None:
        self._survey = survey
        self._messages = {row["row"]: row for batch in survey.spool.take(rows) for row in self._read(batch)}
        texts = list(dict.fromkeys(message["text"] for message in self._messages.values()))
        self._repeats: Counter[str] = Counter()
        self._senders: dict[str, list[tuple[int, str]]] = {text: [] for text in texts}
        for at, author, count in self._sendings(texts):
            self._repeats[texts[at]] += count
            if author:
                self._senders[texts[at]] = sorted([*self._senders[texts[at]], (-count, author)])[:_SENDERS]

    def quotes(
        self, scores: Mapping[int, float], passage: Callable[[str], Passage], task: Task | None = None
    ) -> list[Quote]:
        """`task` is the one whose label is quoted; by default, the main one."""
        survey, found = self._survey, []
        for row, score in scores.items():
            message = self._messages[row]
            senders = {shortened(name) or "": -count for count, name in self._senders[message["text"]]}
            author, shown = shortened(message["author"]), passage(message["text"])
            quote = Quote(
                row=row + 1,
                author=author,
                group=shortened(message["group"]) if survey.by != survey.author else None,
                time=shortened(message["time"] or ""),
                repeats=self._repeats[message["text"]],
                also_by=[name for name in senders if name != author],
                senders=senders,
                label=message["answers"][(task or survey.ledger.main).name],
                score=round(score, 4),
                needs=need_names(message["needs"], message["need"]),
                text=shown.text,
                highlights=shown.highlights,
            )
            found.append(quote)
        return found

    def _read(self, batch: pa.RecordBatch) -> list[dict[str, Any]]:
        clock = self._survey.clock
        times = pa.array(clock.spell(batch["time"]) if clock else [None] * len(batch), pa.string())
        wanted = batch.select(["row", "text", "author", "group", "answers", "need", "needs"])
        return wanted.append_column("time", times).to_pylist()

    def _sendings(self, texts: list[str]) -> Iterator[tuple[int, str, int]]:
        """Each text's number, an author of it, and how often they sent it. Spam may have millions."""
        with ExitStack() as files:
            tally = Tally(files)
            for batch in self._survey.spool:
                places = places_in(texts, batch["text"])
                found = np.flatnonzero(places >= 0)
                leads = pc.ascii_lpad(pa.array(places[found]).cast(pa.string()), _DIGITS, "0")
                keys = pc.binary_join_element_wise(leads, batch["author"].take(found), "")
                tally.add(keys, np.ones((1, len(found))))
            for keys, (counts,) in tally.totals():
                for key, count in zip(keys.to_pylist(), counts.tolist(), strict=True):
                    yield int(key[:_DIGITS]), key[_DIGITS:], count
