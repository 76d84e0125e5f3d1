"""GLEU without tuning (Napoles et al. 2016), with the brevity penalty as fixed in June 2017."""

from collections.abc import Sequence
from functools import partial
from random import Random

import numpy as np
from numpy.typing import ArrayLike, NDArray

from emendo.metrics import ngrams
from emendo.metrics.ngrams import ORDERS, Integers, Text

ROUNDS = 500
_DRAWS_AT_ONCE = 1 << 16


def count(source: Text, hypotheses: Sequence[Text], references: Sequence[Text]) -> Integers:
    """(hypothesis, sentence, reference, statistic): both lengths, then 4 numerators and 4 denominators."""
    numerators = ngrams.sums(_credit, source, hypotheses, references)[..., 0, :].clip(min=0)
    lengths = np.array([[len(line) for line in text] for text in (*hypotheses, *references)])
    statistics = np.empty((*numerators.shape[:3], 2 + 2 * ORDERS), dtype=np.int64)
    statistics[..., 0] = lengths[: len(hypotheses), :, None]
    statistics[..., 1] = lengths[len(hypotheses) :].T
    statistics[..., 2 : 2 + ORDERS] = numerators
    statistics[..., 2 + ORDERS :] = (statistics[..., :1] - np.arange(ORDERS)).clip(min=0)
    return statistics


def _credit(source: Integers, hypothesis: Integers, reference: Integers) -> list[Integers]:
    """N-grams of the reference count for a hypothesis; those that only the source has count against it."""
    return [np.minimum(hypothesis, reference) - np.minimum(hypothesis, source) * (reference == 0)]


def score(totals: ArrayLike) -> NDArray[np.float64]:
    """GLEU of summed statistics, which lie along the last axis."""
    sums = np.asarray(totals, dtype=np.float64)
    scorable = (sums > 0).all(axis=-1)
    sums = np.where(sums > 0, sums, 1.0)
    brevity = np.minimum(0, 1 - sums[..., 1] / sums[..., 0])
    return (
        np.exp(brevity + np.log(sums[..., 2 : 2 + ORDERS] / sums[..., 2 + ORDERS :]).mean(axis=-1)) * scorable
    )


def sentence_scores(statistics: Integers) -> NDArray[np.float64]:
    """Smoothed, and averaged over the references."""
    return score(statistics.clip(min=1)).mean(axis=-1)


def corpus_scores(statistics: Integers) -> NDArray[np.float64]:
    """Each hypothesis's mean score over the official rounds, each of which draws one reference a sentence."""
    systems, sentences, references, _ = statistics.shape
    if references == 1:
        return score(statistics.sum(axis=(1, 2)))
    # (reference, system and statistic, sentence). A sum this small is quicker without BLAS and its threads.
    tables = statistics.transpose(2, 0, 3, 1).reshape(references, -1, sentences).astype(np.float64, order="C")
    totals = []
    step = max(1, _DRAWS_AT_ONCE // sentences)
    for first in range(0, ROUNDS, step):
        drawn = draws(range(ROUNDS)[first : first + step], sentences, references)
        chosen = ((drawn == reference).astype(np.float64) for reference in range(references))
        totals.append(sum(map(partial(np.einsum, "rs,xs->rx"), chosen, tables)))
    return score(np.concatenate(totals).reshape(ROUNDS, systems, -1)).mean(axis=0)


def draws(rounds: Sequence[int], sentences: int, references: int) -> Integers:
    """Python 2's `randint`, which is `int(random() * references)`, for (round, sentence)."""
    data = b"".join(Random(101 * number).randbytes(8 * sentences) for number in rounds)
    words = np.frombuffer(data, dtype="<u4").reshape(len(rounds), sentences, 2)
    uniform = (
        (words[..., 0] >> 5) * 2.0**26 + (words[..., 1] >> 6)
    ) / 2.0**53  # as `random()` joins two words
    return (uniform * references).astype(np.int64)
