"""How a server is set up."""

from dataclasses import dataclass, field

KEY_VARIABLE = "MOODRING_API_KEY"
METRICS_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"


@dataclass(frozen=True)
class Settings:
    model: str | None = None  # a path
    key: str | None = field(default=None, repr=False)
    local_only: bool = False  # whether to refuse requests that name, or come from, another site
