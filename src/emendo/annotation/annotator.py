"""ERRANT's three steps on a batch of sentence pairs: parse, align and merge, classify."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import Any

from emendo.edits import Edit, Tokens
from emendo.imports import without_torch
from emendo.models import spacy_model

with without_torch():
    import errant
    import spacy
    from spacy.tokens import Doc

_lock = threading.Lock()


@cache
def _annotator() -> Any:
    return errant.load("en", spacy.load(spacy_model(), exclude=["ner", "senter"]))


def annotate_pairs(pairs: Sequence[tuple[Tokens, Tokens]]) -> list[tuple[Edit, ...]]:
    with _lock:
        annotator = _annotator()
        sentences = list(dict.fromkeys(sentence for pair in pairs for sentence in pair))
        parsed = annotator.nlp.pipe(Doc(annotator.nlp.vocab, list(each)) for each in sentences)
        docs = dict(zip(sentences, parsed, strict=True))
        return [
            tuple(
                Edit(edit.o_start, edit.o_end, target[edit.c_start : edit.c_end], edit.type)
                for edit in annotator.annotate(docs[source], docs[target])
            )
            for source, target in pairs
        ]
