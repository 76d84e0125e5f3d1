"""From corrected sentences to a tuned phrase-based model in a folder."""

import logging
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from time import monotonic

import safetensors.numpy

from emendo.files import StrPath, atomic_write
from emendo.metrics import maxmatch
from emendo.metrics.counts import Counts
from emendo.neural.checkpoints import checkpoint_metadata, fingerprint
from emendo.storage.folders import CHECKPOINT, MANIFEST, replacing_model
from emendo.training.budget import Budget
from emendo.training.stages import TrainingFile
from emendo.translation.aligner import Pair
from emendo.translation.smt import PhraseBased
from emendo.translation.smt.language_model import LanguageModel
from emendo.translation.smt.options import PAPER_FEATURES, Features
from emendo.translation.smt.phrase_table import PhraseTable
from emendo.translation.smt.training.extraction import extract_phrases
from emendo.translation.smt.training.symmetry import align_both_ways
from emendo.translation.smt.training.tuning import tune
from emendo.translation.training import read_pairs

logger = logging.getLogger(__name__)

_TRIAL_PAIRS = 1000  # timed, to see how many there is time for
_MAX_DEV_TOKENS = 1000
_RESERVE = 0.2  # minutes, to save and score


@dataclass(frozen=True)
class Preset:
    max_words: int  # in a phrase
    respell: bool
    tuned: Sequence[str]
    weights: Features  # to start from


_START = Features(direct=1.5, inverse=0.2, lexical_inverse=0.5, levenshtein=-0.5)
PRESETS = {
    "default": Preset(4, True, Features._fields, _START._replace(changes_seen_once=-2, unknown_words=-1)),
    "paper": Preset(7, False, PAPER_FEATURES, _START),
}


def train_smt(
    files: Sequence[TrainingFile],
    output: StrPath,
    *,
    preset: Preset = PRESETS["default"],
    dev: str | None = None,
    rounds: int = 5,
    budget: Budget | None = None,
    seed: int = 0,
) -> Counts | None:
    """Train and save a model. Gives its MaxMatch counts on the development set, if there was time.

    A run that stops while it tunes keeps its phrase table and language model, and resumes with them.
    """
    budget, rng = budget or Budget(), random.Random(seed)
    stages, held_out = read_pairs(files, dev, rng)
    held_out = [sentence for sentence in held_out if len(sentence.source) <= _MAX_DEV_TOKENS]
    pairs = list(chain.from_iterable(stages))
    checkpoint, run = Path(output, CHECKPOINT), fingerprint(pairs, preset, budget.minutes, seed)

    with replacing_model(output, resumes=True) as draft:
        if checkpoint_metadata(checkpoint, run) and (draft / MANIFEST).exists():
            logger.info("Resuming with the tables of the stopped run")
            system = PhraseBased.load(draft)
        else:
            system = _untuned(pairs, preset, budget, rng)
            system.save(draft)
            with atomic_write(checkpoint) as file:  # it only says whose tables the draft holds
                file.write(safetensors.numpy.save({}, {"fingerprint": run}))
        if not held_out:
            logger.info("The weights are not tuned: there are no development sentences")
            return None
        deadline = monotonic() + 60 * (budget.left(reserve=_RESERVE) or math.inf)
        system.weights, targets = tune(
            system.options, held_out, preset.weights, tuned=preset.tuned, rounds=rounds, deadline=deadline
        )
        system.save_weights(draft)
    return maxmatch.count(targets, held_out).total if targets and not budget.exhausted else None


def _untuned(pairs: list[Pair], preset: Preset, budget: Budget, rng: random.Random) -> PhraseBased:
    if budget.minutes is not None and len(pairs) > _TRIAL_PAIRS:
        pairs = _affordable(pairs, preset, budget, rng)
    logger.info("Aligning %s sentence pairs", f"{len(pairs):,}")
    table, language_model = _tables(pairs, preset)
    logger.info("Kept %s phrase pairs and %s n-grams", f"{len(table):,}", f"{len(language_model.trie):,}")
    return PhraseBased(table, language_model, preset.weights, respell=preset.respell)


def _tables(pairs: Sequence[Pair], preset: Preset) -> tuple[PhraseTable, LanguageModel]:
    table = extract_phrases(pairs, align_both_ways(pairs), max_words=preset.max_words)
    return table, LanguageModel.train([target for _, target in pairs], order=5)


def _affordable(pairs: list[Pair], preset: Preset, budget: Budget, rng: random.Random) -> list[Pair]:
    """As many of `pairs` as can be learned in two thirds of the time left."""
    shuffled, began = rng.sample(pairs, len(pairs)), monotonic()
    _tables(shuffled[:_TRIAL_PAIRS], preset)
    each = (monotonic() - began) / _TRIAL_PAIRS + 1e-9
    minutes = 0 if budget.exhausted else budget.left(reserve=_RESERVE) or math.inf
    size = max(_TRIAL_PAIRS, 2 / 3 * 60 * minutes / each)
    if size >= len(pairs):
        return pairs
    logger.info("There is time for %s of the %s sentence pairs", f"{int(size):,}", f"{len(pairs):,}")
    return shuffled[: int(size)]
