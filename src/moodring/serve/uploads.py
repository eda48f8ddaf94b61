"""From an uploaded file to its report, which is made in a process of its own.

Reading a file takes much Python and much memory. Apart, it cannot slow the API, and it can be stopped.
"""

import asyncio
import os
import re
import sys
from dataclasses import replace
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from starlette.types import Receive, Scope

from moodring.serve import limits
from moodring.serve.bodies import pieces
from moodring.serve.limits import Refusal
from moodring.serve.reporting import Job
from moodring.serve.schema import ReportDetails
from moodring.serve.settings import Settings

_COMMAND = (sys.executable, "-P", "-X", "utf8", "-m", Job.__module__)
_BUSY = "other reports are being made: try again in a moment"
_NAME_BYTES = 240
_NOT_IN_NAMES = re.compile(
    r'(?i)[\0-\x1f/\\<>:"|?*]|^(?=(?:con|prn|aux|nul|com\d|lpt\d)\b)' if os.name == "nt" else r"[\0-\x1f/]"
)


class Reporter:
    def __init__(self, settings: Settings) -> None:
        self._settings = replace(settings, key=None)
        self._places = asyncio.Semaphore(limits.REPORTS_AT_ONCE)
        self._bytes_on_disk = 0

    async def report(
        self, scope: Scope, receive: Receive, name: str, options: dict[str, Any], details: bool
    ) -> ReportDetails:
        """An upload takes a place only once it is whole, so one that stalls holds nothing but its bytes."""
        size = 0
        with TemporaryDirectory(prefix="moodring-") as folder:
            # A reader may look for an export's other files beside the file, or one folder up.
            upload, outcome = Path(folder, "upload", _safe(name)), Path(folder, "outcome")
            upload.parent.mkdir()
            try:
                with upload.open("wb") as file:
                    async for piece in pieces(scope, receive, limits.UPLOAD_BYTES):
                        size, self._bytes_on_disk = size + len(piece), self._bytes_on_disk + len(piece)
                        if self._bytes_on_disk > limits.UPLOADS_BYTES:
                            raise Refusal(503, _BUSY)
                        file.write(piece)
                if self._places.locked():
                    raise Refusal(503, _BUSY)
                async with self._places:
                    await _run(Job(str(upload), str(outcome), self._settings, options, details), receive)
            finally:
                self._bytes_on_disk -= size
            return msgspec.json.decode(outcome.read_bytes(), type=ReportDetails)


def _safe(name: str) -> str:
    """The end of the name is kept, since the extension may tell the format."""
    ending = name.encode(errors="replace")[-_NAME_BYTES:].decode(errors="ignore")
    return _NOT_IN_NAMES.sub("_", ending.strip(" .")) or "upload"


async def _run(job: Job, receive: Receive) -> None:
    """A thread waits for the process, since not every event loop can. A client that leaves stops it."""
    # In a session of its own, Ctrl-C lets it finish, as it does other requests.
    process = Popen(_COMMAND, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
    ended = asyncio.ensure_future(asyncio.to_thread(process.communicate, msgspec.json.encode(job)))
    left = asyncio.ensure_future(receive())
    try:
        done, _ = await asyncio.wait(
            [ended, left], timeout=limits.SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
    finally:
        left.cancel()
        process.kill()
        await ended
    if not done:
        raise Refusal(413, f"the report took over {limits.SECONDS} seconds: use the command moodring report")
    if ended not in done:
        raise Refusal(400, "the client left before the report was made")
    if process.returncode:
        raise Refusal(
            500, f"the report failed with status {process.returncode}: try the command moodring report"
        )
