"""`train_tagger`: from corrected sentences to a folder that `--system` loads."""

import hashlib
import logging
import random
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import safetensors.torch
import torch

from emendo.errors import InputError
from emendo.metrics.counts import Counts
from emendo.systems.encoder import checkpoint_folder
from emendo.systems.pieces import WordPieces
from emendo.systems.tagger.config import HEADS, WEIGHTS, TaggerConfig
from emendo.systems.tagger.inputs import Vocabulary
from emendo.training.hardware import Hardware
from emendo.training.loop import Schedule, batches_by_length, train
from emendo.training.lora import LoraEncoder, save_weights
from emendo.training.stages import TrainingFile, read_stages
from emendo.training.tagger.labels import label
from emendo.training.tagger.model import Example, TaggerModel
from emendo.training.tagger.tuning import tune

logger = logging.getLogger(__name__)

_TUNED_A_MINUTE = 800  # sentences, on a slow core


def train_tagger(
    files: Sequence[TrainingFile],
    folder: Path,
    *,
    config: TaggerConfig,
    start: Path | None = None,
    dev: str | None = None,
    minutes: float | None = None,
    learning_rate: float = 6e-4,
    batch_pieces: int = 600,
    seed: int = 0,
    device: str | None = None,
) -> Counts | None:
    """Train into `folder`, from the tagger in `start` if given. Returns its counts on the dev set."""
    began, rng = time.monotonic(), random.Random(seed)
    torch.manual_seed(seed)
    hardware = Hardware.detect(device)
    stages, held_out = read_stages(files, dev, rng)
    corpora = dict.fromkeys([*config.corpora, *(Path(file.path).name for file in files)])
    config = replace(config, corpora=tuple(corpora))
    if start:
        config = replace(config, terms=f"Those of its training data, and of {start.name}: {config.terms}")

    base = checkpoint_folder(config.base, config.revision)
    vocabulary = Vocabulary(WordPieces(base / "tokenizer.json"))
    encoder = LoraEncoder(base, hardware, rank=config.rank, frozen_layers=config.frozen_layers)
    model = TaggerModel(encoder, vocabulary)
    if start:
        _load(model, start / WEIGHTS)
    model.to(hardware.device)

    batches = []
    for number, stage in enumerate(stages, 1):
        examples = [Example.build(source, label(source, edits), vocabulary, rng) for source, edits in stage]
        examples = [example for example in examples if len(example) <= encoder.max_pieces]
        batches += batches_by_length(examples, len, batch_pieces, rng)
        logger.info("stage %d: %d sentences, %d pieces", number, len(examples), sum(map(len, examples)))
    if not batches:
        raise InputError(f"every sentence is longer than {encoder.max_pieces} pieces", files[0].path)

    def save() -> None:
        save_weights(encoder.adapter() | model.heads.state_dict(prefix=HEADS), folder / WEIGHTS)
        config.save(folder)

    heads = model.heads
    groups = [
        {
            "params": [parameter for parameter in encoder.parameters() if parameter.requires_grad],
            "lr": learning_rate,
        },
        {"params": [*heads.operation.parameters(), *heads.gap.parameters()], "lr": learning_rate},
        # These start from pretrained values, which a full rate would wipe out.
        {"params": [*heads.replacement.parameters(), *heads.insertion.parameters()], "lr": learning_rate / 3},
    ]
    run = repr((stages, config, start, learning_rate, batch_pieces, seed))
    if minutes is not None:
        tuning = min(len(held_out) / _TUNED_A_MINUTE, minutes / 3)
        minutes = max(minutes - tuning - (time.monotonic() - began) / 60, 1e-3)
    folder.mkdir(parents=True, exist_ok=True)
    logger.info("training on %s in %s", hardware.device, hardware.precision)
    train(
        groups,
        batches,
        model.loss,
        save,
        folder=folder,
        fingerprint=hashlib.sha256(run.encode()).hexdigest(),
        schedule=Schedule(minutes=minutes),
        hardware=hardware,
    )
    if not held_out:
        return None
    logger.info("tuning on %d development sentences", len(held_out))
    return tune(folder, held_out)


def _load(model: TaggerModel, path: Path) -> None:
    tensors = safetensors.torch.load_file(path)
    model.encoder.load_adapter(tensors)
    model.heads.load_state_dict({name: tensors[HEADS + name] for name in model.heads.state_dict()})
