"""Hugging Face models small enough to build in a test."""

import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
from transformers import AutoConfig, AutoModel, AutoModelForSequenceClassification, PreTrainedTokenizerFast

MARKERS = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
POSITIONS = 40
_USUAL = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 32}
_BART = {"d_model": 32, "encoder_attention_heads": 2, "decoder_attention_heads": 2, "decoder_layers": 1}
_DEBERTA = {"position_buckets": 8, "share_att_key": True, "norm_rel_ebd": "layer_norm", "conv_kernel_size": 3}
SHAPES = {
    **dict.fromkeys(("bert", "roberta", "xlm-roberta", "mpnet", "modernbert"), _USUAL),
    "deberta-v2": {**_USUAL, **_DEBERTA, "relative_attention": True, "pos_att_type": ["p2c", "c2p"]},
    "distilbert": {"dim": 32, "n_heads": 2, "hidden_dim": 32},
    "bart": {**_BART, "encoder_ffn_dim": 32, "decoder_ffn_dim": 32},
    "t5": {"d_model": 32, "d_kv": 16, "d_ff": 32, "num_heads": 2, "decoder_start_token_id": 1},
}


def save_encoder(folder, words, kind="bert", layers=1):
    return _save(folder, words, AutoModel, kind, num_hidden_layers=layers)


def save_classifier(folder, words, labels, kind="bert", seed=0, **settings):
    """Its weights are random, and large enough for its answers to differ from text to text."""
    settings |= {"id2label": dict(enumerate(labels)), "num_hidden_layers": 1, "initializer_range": 0.3}
    return _save(folder, words, AutoModelForSequenceClassification, kind, seed, **settings)


def _save(folder, words, auto, kind, seed=0, **settings):
    vocabulary = {word: number for number, word in enumerate([*MARKERS.values(), *words])}
    tokeniser = Tokenizer(models.WordLevel(vocabulary, "<unk>"))
    tokeniser.normalizer, tokeniser.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.Whitespace()
    tokeniser.post_processor = processors.TemplateProcessing("<s> $A </s>", None, [("<s>", 0), ("</s>", 2)])
    PreTrainedTokenizerFast(tokenizer_object=tokeniser, **MARKERS).save_pretrained(folder)
    settings |= {"vocab_size": len(vocabulary), "max_position_embeddings": POSITIONS, **SHAPES[kind]}
    config = AutoConfig.for_model(kind, bos_token_id=0, pad_token_id=1, eos_token_id=2, **settings)
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        model = auto.from_config(config)
    for name, weight in model.named_parameters():
        if "position_embeddings" in name:  # words count for more than their places, as in a trained model
            weight.data *= 0.1
    model.save_pretrained(folder)
    return folder
