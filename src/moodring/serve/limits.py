"""What the server takes, and the error for a request that it refuses."""

from moodring.errors import MoodringError

MIB = 2**20

BODY_BYTES = 16 * MIB
TEXTS = 10_000
EXPLAINED_CHARACTERS = 20_000
UPLOAD_BYTES = 256 * MIB
REPORTS_AT_ONCE = 2  # for each worker
SECONDS = 120  # for a body to arrive, for a report to be made, and for requests to finish after SIGTERM


class Refusal(MoodringError):
    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status
