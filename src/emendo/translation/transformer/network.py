"""A trained transformer on the CPU, in int8 and without torch."""

import time
import weakref
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from emendo.cores import available_cores
from emendo.errors import ModelError
from emendo.translation.transformer.config import TOKENIZER
from emendo.translation.transformer.subwords import END, Ids, Subwords

_BATCH_PIECES = 2048


@dataclass(frozen=True)
class Rewrite:
    """The pieces that the network writes for a source."""

    ids: Ids
    log_probs: Sequence[float]  # of each piece, and last of ending there


class Network:
    """Pieces in, pieces out. Safe to share between threads."""

    def __init__(self, folder: Path, *, beam: int, threads: int | None = None) -> None:
        import ctranslate2

        self.subwords = Subwords.load(folder / TOKENIZER)
        self._beam, self._threads = beam, threads or available_cores()
        try:
            self._model = ctranslate2.Translator(
                str(folder), compute_type="int8", inter_threads=self._threads, intra_threads=1
            )
        except (RuntimeError, ValueError) as error:
            raise ModelError(f"{folder}: the model is damaged or incomplete ({error})") from error
        weakref.finalize(self, _wait_for_workers, self._model)

    def translate(self, sources: Sequence[Ids]) -> dict[Ids, Rewrite]:
        """The answers that differ from their sources and come to an end."""
        with ThreadPoolExecutor(self._threads) as pool:
            batches = pool.map(self._translate, self._batches(sources))
            return {source: answer for batch in batches for source, answer in batch.items()}

    def _batches(self, sources: Sequence[Ids]) -> Iterator[list[Ids]]:
        """Sources of one length, since padding would move the int8 states."""
        by_length = defaultdict(list)
        for source in dict.fromkeys(sources):
            by_length[len(source)].append(source)
        share = sum(map(len, sources)) // self._threads
        for length, alike in sorted(by_length.items(), reverse=True):
            size = max(1, min(_BATCH_PIECES // self._beam, share) // length)
            yield from (alike[first : first + size] for first in range(0, len(alike), size))

    def _translate(self, sources: list[Ids]) -> dict[Ids, Rewrite]:
        subwords, greedy = self.subwords, self._beam == 1
        inputs = [[subwords.pieces[index] for index in subwords.framed(source)] for source in sources]
        steps: list[list[float]] = [[] for _ in sources]

        def record(step: Any) -> bool:
            steps[step.batch_id].append(step.log_prob)
            return False

        results = self._model.translate_batch(
            inputs,
            beam_size=self._beam,
            max_decoding_length=len(sources[0]) * 5 // 4 + 8,
            return_end_token=True,
            return_scores=True,
            callback=record if greedy else None,
        )
        answers = {}
        for source, given, result, log_probs in zip(sources, inputs, results, steps, strict=True):
            *pieces, last = result.hypotheses[0]
            ids = tuple(subwords.ids.get(piece, subwords.unknown) for piece in pieces)
            if last == END and ids != source:
                if not greedy:  # a beam search does not report its steps
                    log_probs = self._model.score_batch([given], [pieces])[0].log_probs
                answers[source] = Rewrite(ids, log_probs)
        return answers


def _wait_for_workers(model: Any) -> None:
    """A worker lets go of its callback after it has answered, and aborts the process if Python has ended."""
    deadline = time.monotonic() + 1
    while model.num_active_batches and time.monotonic() < deadline:
        time.sleep(0.001)
