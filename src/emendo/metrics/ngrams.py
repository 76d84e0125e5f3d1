"""How often each n-gram occurs in a sentence's source, hypotheses and references, for GLEU and GREEN."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from emendo.edits import Tokens

ORDERS = 4
_SENTENCES_AT_ONCE = 1024

Text = Sequence[Tokens]
Integers = NDArray[np.int64]
# From the occurrences of every n-gram in source, hypothesis and reference, amounts to add up by sentence.
Rule = Callable[[Integers, Integers, Integers], Sequence[Integers]]


def sums(rule: Rule, source: Text, hypotheses: Sequence[Text], references: Sequence[Text]) -> Integers:
    """`rule`'s amounts over each sentence's n-grams: (hypothesis, sentence, reference, amount, order)."""
    texts = [source, *hypotheses, *references]
    chunks = []
    for first in range(0, len(source), _SENTENCES_AT_ONCE):
        chunk = [text[first : first + _SENTENCES_AT_ONCE] for text in texts]
        orders = []
        for occurrences, bounds in _occurrences(chunk):
            in_source, in_hypotheses, in_references = np.split(occurrences, [1, 1 + len(hypotheses)])
            amounts = [
                [[_by_sentence(amount, bounds) for amount in rule(in_source[0], h, r)] for r in in_references]
                for h in in_hypotheses
            ]
            orders.append(amounts)
        chunks.append(np.array(orders).transpose(1, 4, 2, 3, 0))
    return np.concatenate(chunks, axis=1)


def _by_sentence(amount: Integers, bounds: Integers) -> Integers:
    return np.diff(np.concatenate(([0], amount.cumsum()))[bounds])


def _occurrences(texts: Sequence[Text]) -> Iterator[tuple[Integers, Integers]]:
    """For each order, a table of (text, distinct n-gram of a sentence), and where each sentence's begin."""
    sentences = len(texts[0])
    lines = list(chain(*texts))
    vocabulary: dict[str, int] = defaultdict(count().__next__)
    words = np.fromiter(map(vocabulary.__getitem__, chain.from_iterable(lines)), dtype=np.int64)
    lengths = np.array([len(line) for line in lines])
    text, gram = np.divmod(np.repeat(np.arange(len(lines)), lengths), sentences)  # a 0-gram is its sentence
    starts = np.arange(len(words))
    room = np.repeat(lengths.cumsum(), lengths) - starts
    bounds = np.arange(sentences + 1)
    for order in range(ORDERS):
        fits = room[starts] > order
        starts = starts[fits]
        # Sorting by (shorter n-gram, next word) keeps each sentence's n-grams together.
        distinct, gram = np.unique(gram[fits] * len(vocabulary) + words[starts + order], return_inverse=True)
        bounds = np.searchsorted(distinct, bounds * len(vocabulary))
        table = np.bincount(text[starts] * len(distinct) + gram, minlength=len(texts) * len(distinct))
        yield table.reshape(len(texts), len(distinct)), bounds
