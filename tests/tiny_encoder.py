"""Checkpoints with random weights, small enough to train in seconds."""

import torch
from tokenizers import BertWordPieceTokenizer, ByteLevelBPETokenizer
from transformers import BertConfig, BertModel, RobertaConfig, RobertaForMaskedLM


def save_tiny_roberta(folder, lines, *, positions=66):
    """Every word of `lines` is one piece."""
    tokenizer = ByteLevelBPETokenizer()
    specials = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    spaced = [f" {line}" for line in lines]
    tokenizer.train_from_iterator(spaced, min_frequency=1, special_tokens=specials, show_progress=False)
    config = RobertaConfig(
        vocab_size=tokenizer.get_vocab_size(),
        hidden_size=64,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=128,
        max_position_embeddings=positions,
        initializer_range=0.1,
    )
    torch.manual_seed(0)
    RobertaForMaskedLM(config).save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


def save_tiny_bert(folder, words):
    """An uncased encoder with no masked-LM head, as sentence embedders are. Each word is one piece."""
    pieces = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *map(str.lower, words)])
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=32,
        max_position_embeddings=20,
        initializer_range=0.1,
    )
    torch.manual_seed(0)
    BertModel(config, add_pooling_layer=False).save_pretrained(folder)
    BertWordPieceTokenizer({piece: id for id, piece in enumerate(pieces)}).save(
        str(folder / "tokenizer.json")
    )
    return folder
