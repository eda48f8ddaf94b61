"""Tables and platform exports to Arrow batches, and back."""

from moodring.files.columns import as_text, find_column
from moodring.files.messages import Messages, open_input, open_messages, read
from moodring.files.options import ReadOptions
from moodring.files.scoring import scored, with_predictions
from moodring.files.writers import write

__all__ = [
    "Messages",
    "ReadOptions",
    "as_text",
    "find_column",
    "open_input",
    "open_messages",
    "read",
    "scored",
    "with_predictions",
    "write",
]
