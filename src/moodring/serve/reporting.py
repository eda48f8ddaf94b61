"""The process that makes one report: a `Job` on its standard input, and the `Outcome` in a file."""

import logging
import os
import sys
import threading
from contextlib import suppress
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

import msgspec

import moodring
from moodring.errors import MoodringError
from moodring.serve import limits
from moodring.serve.schema import ReportDetails
from moodring.serve.settings import Settings


class Job(msgspec.Struct):
    upload: str
    outcome: str
    settings: Settings
    options: dict[str, Any]  # the keywords of `build_report`
    details: bool


def main() -> None:
    # The server enforces the limit. This is for a process whose server has died.
    orphaned = threading.Timer(2 * limits.SECONDS, os._exit, [1])
    orphaned.daemon = True
    orphaned.start()
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    Path(job.outcome).write_bytes(msgspec.json.encode(outcome_of(job)))


def outcome_of(job: Job) -> ReportDetails:
    def without_folder(words: str) -> str:
        named = words.replace(f"{Path(job.upload).parent}{os.sep}", "")
        return named.encode(errors="replace").decode()

    outcome, logger, logged = ReportDetails(), logging.getLogger("moodring"), BufferingHandler(sys.maxsize)
    model = job.settings.load_model()
    logger.addHandler(logged)
    try:
        report = moodring.build_report(job.upload, model=model, **job.options)
        outcome.html = report.html()
        warnings = (record.getMessage() for record in logged.buffer)
        outcome.notes = [without_folder(note) for note in warnings if note not in report.figures.notes]
    except MoodringError as error:
        outcome.detail = without_folder(str(error))
    finally:
        logger.removeHandler(logged)
    if job.details:
        outcome.columns, outcome.sheets = _columns(job), _sheets(job)
    return outcome


def _columns(job: Job) -> list[str]:
    reading = {
        name: job.options.get(name) for name in ("format", "encoding", "sheet", "array", "header", "dates")
    }
    with suppress(MoodringError, StopIteration):
        return next(moodring.read(job.upload, skip_bad=True, **reading)).schema.names
    return []


def _sheets(job: Job) -> list[str]:
    from python_calamine import CalamineError, CalamineWorkbook

    with suppress(CalamineError, OSError):
        return CalamineWorkbook.from_path(job.upload).sheet_names
    return []


if __name__ == "__main__":
    main()
