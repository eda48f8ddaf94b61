"""From an uploaded file to its report, made by `moodring report` in a process of its own.

Reading a file takes much Python and much memory. Apart, it cannot slow the API, and it can be stopped.
"""

import asyncio
import os
import re
import sys
from collections.abc import AsyncIterator, Mapping
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory

from moodring.serve import limits
from moodring.serve.limits import Refusal

_COMMAND = (sys.executable, "-P", "-X", "utf8", "-m", "moodring", "report")
_MISTAKE = 2
_NAME_CHARACTERS = 60


class Reporter:
    def __init__(self, model: str | None) -> None:
        self._model = model
        self._places = asyncio.Semaphore(limits.REPORTS_AT_ONCE)

    async def report(
        self,
        name: str,
        content: AsyncIterator[bytes],
        options: Mapping[str, str | None],
        check_language: bool,
    ) -> bytes:
        if self._places.locked():
            raise Refusal(503, "other reports are being made: try again in a moment")
        async with self._places:
            with TemporaryDirectory(prefix="moodring-") as folder:
                # A reader may look for an export's other files beside the file, or one folder up.
                upload, page = Path(folder, "upload", _safe(name)), Path(folder, "report.html")
                upload.parent.mkdir()
                with upload.open("wb") as file:
                    async for piece in content:
                        file.write(piece)
                await _run(upload, page, {**options, "model": self._model}, check_language)
                return page.read_bytes()


def _safe(name: str) -> str:
    """The end of the name is kept, since the extension may tell the format."""
    return re.sub(r"[^\w .()\[\]-]", "_", name)[-_NAME_CHARACTERS:].strip(" .") or "upload"


async def _run(upload: Path, page: Path, options: Mapping[str, str | None], check_language: bool) -> None:
    given = [f"--{name}={value}" for name, value in options.items() if value]
    given += [] if check_language else ["--no-check-language"]
    if "\0" in "".join(given):
        raise Refusal(422, "an option holds a NUL character")
    process = await asyncio.create_subprocess_exec(
        *(*_COMMAND, str(upload), "-o", str(page), *given),
        stdin=DEVNULL,
        stdout=DEVNULL,
        stderr=PIPE,
        start_new_session=True,  # so that Ctrl-C lets it finish, as it does other requests
    )
    try:
        _, said = await asyncio.wait_for(process.communicate(), limits.SECONDS)
    except TimeoutError:
        raise Refusal(
            413, f"the report took over {limits.SECONDS} seconds: use the command moodring report"
        ) from None
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode == _MISTAKE:
        cause = f"\n{said.decode(errors='replace')}".rpartition("\nmoodring: ")[2]
        raise Refusal(422, cause.replace(f"{upload.parent}{os.sep}", "").strip())
    if process.returncode:
        raise Refusal(
            500, f"the report failed with status {process.returncode}: try the command moodring report"
        )
