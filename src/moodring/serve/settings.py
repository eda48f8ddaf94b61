"""How a server is set up."""

from dataclasses import dataclass, field

from moodring.model.model import Model, load

KEY_VARIABLE = "MOODRING_API_KEY"
METRICS_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
ANY_ORIGIN = "*"


@dataclass(frozen=True)
class Settings:
    model: str | None = None  # a path
    key: str | None = field(default=None, repr=False)
    local_only: bool = False  # whether to refuse requests that name, or come from, another site
    origins: tuple[str, ...] = ()  # the other sites whose pages may call, as browsers spell them
    careful: bool = False

    def load_model(self) -> Model:
        return load(self.model, self.careful)
