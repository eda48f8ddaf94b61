"""An encoder from a Hugging Face model, and the same one again from a saved description and weights."""

import inspect
import json
import re
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import torch
from torch import Tensor
from transformers import (
    CONFIG_MAPPING,
    MODEL_FOR_SEQUENCE_CLASSIFICATION_MAPPING,
    MODEL_MAPPING,
    PreTrainedConfig,
)

from moodring.errors import MoodringError
from moodring.families.transformer.pretrained import opening, quietly, with_weights

_RESERVED = re.compile("^_|implementation|kernel(?!_size)|auto_map|quantization|path|weights")


def fetch(name: str, config: Any) -> tuple[dict[str, Any], Any]:
    """The description and the encoder. Of an encoder-decoder, only the first half is kept."""
    if not _reads_text(type(config)):
        raise MoodringError(f"{name} is a {config.model_type} model, not an encoder of text: choose another")
    description = json.loads(json.dumps(_harmless(type(config), config.to_dict())))
    description["model_type"] = config.model_type
    with opening(name):
        kind, config = _architecture(description)
        whole, missing = with_weights(kind, name, config=config, **_without_pooler(kind))
    encoder = _encoder_of(whole)
    own = set(map(id, encoder.parameters()))
    lacking = [key for key, weight in whole.named_parameters() if key in missing and id(weight) in own]
    if lacking:
        raise MoodringError(f"{name} lacks {len(lacking)} of its encoder's weights, such as {min(lacking)}")
    return description, encoder


def rebuild(description: Mapping[str, Any], weights: dict[str, Tensor]) -> Any:
    """Opens no file and no connection."""
    with quietly():
        kind, config = _architecture(description)
        with torch.device("meta"):  # takes no memory, whatever sizes the description claims
            outline = _encoder_of(kind(config, **_without_pooler(kind)))
        if sum(each.numel() for each in outline.parameters()) > 2 * sum(map(torch.numel, weights.values())):
            raise ValueError("the description and the weights do not match")
        kind = type(outline)
        encoder, missing = with_weights(
            kind, None, config=outline.config, state_dict=weights, **_without_pooler(kind)
        )
    if missing:
        raise ValueError("some weights are missing")
    return encoder


def _architecture(description: Mapping[str, Any]) -> tuple[Any, Any]:
    """A class that is part of transformers, and its configuration."""
    name = description["model_type"]
    if name not in CONFIG_MAPPING:
        raise MoodringError(f"this version of transformers has no architecture {name!r}: upgrade it")
    kind = CONFIG_MAPPING[name]
    if not _reads_text(kind):
        raise ValueError(f"{name} is not an encoder of text")
    return MODEL_MAPPING[kind], kind(**_harmless(kind, description))


def _reads_text(kind: Any) -> bool:
    """Not one that holds other configurations, which could name anything to fetch."""
    return kind in MODEL_FOR_SEQUENCE_CLASSIFICATION_MAPPING and not kind.sub_configs


def _harmless(kind: Any, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The architecture's own settings, without any that could name a folder, code or a kernel to fetch.

    Some architectures, such as DeBERTa, read settings that they do not declare. Those are numbers or words.
    """
    own = {field.name for field in fields(kind)} - {field.name for field in fields(PreTrainedConfig)}

    def is_plain(key: str, value: Any) -> bool:
        simple = isinstance(value, int | float) or (isinstance(value, str) and value.isidentifier())
        return simple and not hasattr(kind, key) and not _RESERVED.search(key)

    return {key: value for key, value in settings.items() if key in own or is_plain(key, value)}


def _encoder_of(model: Any) -> Any:
    return model.get_encoder() if model.config.is_encoder_decoder else model


def _without_pooler(kind: Any) -> dict[str, bool]:
    has_option = "add_pooling_layer" in inspect.signature(kind.__init__).parameters
    return {"add_pooling_layer": False} if has_option else {}
