"""Opening a Hugging Face model by name or folder, without running any code that comes with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoTokenizer, PreTrainedConfig
from transformers.utils import logging

from moodring.errors import MoodringError
from moodring.families.transformer.windows import LONGEST_WINDOW

_UNCOUNTED_POSITIONS = 2  # RoBERTa and its kin start counting after the padding's id


@contextmanager
def quietly() -> Iterator[None]:
    """Without the library's reports on weights, which are checked here instead. Downloads keep their bars."""
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    hook = logging.set_tqdm_hook(lambda bar, args, options: bar(*args, **options | {"disable": True}))
    try:
        yield
    finally:
        logging.set_tqdm_hook(hook)
        logging.set_verbosity(verbosity)


@contextmanager
def opening(name: str) -> Iterator[None]:
    try:
        with quietly():
            yield
    except (MoodringError, MemoryError):
        raise
    except Exception as error:  # the libraries raise a dozen kinds, and the tokeniser a bare Exception
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise MoodringError(
            f"cannot open {name} as a Hugging Face model's name or folder: {cause}"
        ) from error


def open_config(name: str) -> Any:
    if Path(name).is_file() or (Path(name).is_dir() and not Path(name, "config.json").is_file()):
        raise MoodringError(f"{name} is not a model's folder: give the one that holds config.json")
    with opening(name):
        if "auto_map" in PreTrainedConfig.get_config_dict(name)[0]:
            raise MoodringError(
                f"{name} comes with code of its own, which moodring never runs: "
                "choose a model whose architecture is part of transformers"
            )
        config = AutoConfig.from_pretrained(name, trust_remote_code=False)
    if getattr(config, "quantization_config", None):
        raise MoodringError(f"{name} is quantised: choose the model that it was made from")
    config._attn_implementation = config._experts_implementation = None  # either may name a kernel to fetch
    return config


def open_tokeniser(name: str, config: Any) -> Any:
    """One that reads `</s>` and the like in a text as plain characters."""
    with opening(name):
        tokeniser = AutoTokenizer.from_pretrained(name, trust_remote_code=False, split_special_tokens=True)
    # Where its files are missing, the library makes one that knows no word.
    if not len(tokeniser.all_special_ids) < len(tokeniser) <= getattr(config, "vocab_size", 0):
        raise MoodringError(f"{name} has no tokeniser that fits its weights: save the two in one folder")
    return tokeniser


def with_weights(kind: Any, name: str | None, **options: Any) -> tuple[Any, set[str]]:
    """The model in float32, and the weights that it needs but did not get."""
    model, report = kind.from_pretrained(name, dtype=torch.float32, output_loading_info=True, **options)
    return model, set(report["missing_keys"])


def longest_window(config: Any, tokeniser: Any) -> int:
    """The most tokens that the model reads at once, its markers included."""
    positions = getattr(config, "max_position_embeddings", -1)  # absent or -1 where positions are relative
    if 0 < positions < tokeniser.model_max_length:
        return min(positions - _UNCOUNTED_POSITIONS, LONGEST_WINDOW)
    return min(tokeniser.model_max_length, LONGEST_WINDOW)
