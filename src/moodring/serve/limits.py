"""What the server takes, and the error for a request that it refuses."""

from moodring.errors import MoodringError

MIB = 2**20

BODY_BYTES = 16 * MIB
TEXTS = 10_000
EXPLAINED_CHARACTERS = 20_000
UPLOAD_BYTES = 256 * MIB
UPLOADS_BYTES = 4 * UPLOAD_BYTES  # on disk at once, for each worker
REPORTS_AT_ONCE = 2  # for each worker
# These three are Perspective's. A request may also hold a megabyte of context.
COMMENT_BYTES = 20_480
ANALYZE_BYTES = 2 * MIB
BATCH_REQUESTS = 1000
SECONDS = 120  # for a body to arrive, for a report to be made, and for requests to finish after SIGTERM


class Refusal(MoodringError):
    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status
