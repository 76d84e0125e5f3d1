"""New views of the learner corpora, for a model that has begun to learn the originals by heart."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from emendo.corpus import corrected, read_m2, write_m2
from emendo.edits import Annotated, apply_edits
from emendo.training.synth import read_clean, synthesize

MAX_TOKENS = 40


def half_corrected(sentences: Sequence[Annotated], rng: Random) -> Iterator[Annotated]:
    """Each sentence of several errors with some of them fixed, as a later pass meets it."""
    for sentence in sentences:
        edits = sentence.annotations[0]
        if len(edits) < 2 or any(edit.type == "UNK" for edit in edits):
            continue
        fixed = set(rng.sample(range(len(edits)), rng.randint(1, len(edits) - 1)))
        left, shift = [], 0
        for number, edit in enumerate(edits):
            if number in fixed:
                shift += len(edit.replacement) - (edit.end - edit.start)
            else:
                left.append(replace(edit, start=edit.start + shift, end=edit.end + shift))
        yield Annotated(apply_edits(sentence.source, [edits[n] for n in sorted(fixed)]), {0: tuple(left)})


def write_variations(data: Path, work: Path) -> None:
    wi, fce = read_m2(work / "wi.m2"), read_m2(data / "fce/train.m2")
    essays = [corrected(sentence, 0) for sentence in wi + fce]
    edited = [
        s for name in ("textbooks", "college-success") for s in read_clean(data / f"clean-text/{name}.txt.gz")
    ]
    erroneous = [sentence for sentence in wi if sentence.annotations[0]]
    files = {
        "wi-half": half_corrected(wi, Random(0)),
        "fce-half": half_corrected(fce, Random(0)),
        "essay-rules": synthesize(essays, 30_000, seed=1, max_tokens=MAX_TOKENS),
        "imitated": synthesize(essays + edited, 60_000, like=erroneous, seed=2, max_tokens=MAX_TOKENS),
    }
    for name, sentences in files.items():
        write_m2(work / f"{name}.m2", sentences)
