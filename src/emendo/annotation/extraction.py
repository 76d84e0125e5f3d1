"""Annotating many sentences: each distinct pair once, in bounded batches, on as many cores as pay."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, tee

from emendo.corpus.parallel import Text, iter_sources, iter_targets, origin_of
from emendo.edits import Annotated, Edit, Tokens
from emendo.progress import progress


def annotate(source: Text, *hypotheses: Text, threads: int | None = None) -> list[Annotated]:
    """Each source sentence with the typed edits that make each hypothesis of it, as annotators 0, 1, …

    Each argument is a file of one sentence a line, or a list of sentences.
    """
    return list(iter_annotated(source, *hypotheses, threads=threads))


def iter_annotated(source: Text, *hypotheses: Text, threads: int | None = None) -> Iterator[Annotated]:
    """As `annotate`, in bounded memory."""
    sources, *copies = tee(iter_sources(source), len(hypotheses) + 1)
    source_name = origin_of(source, "the source")
    targets = [
        iter_targets(text, copy, name=origin_of(text, f"hypothesis {number}"), source_name=source_name)
        for number, (text, copy) in enumerate(zip(hypotheses, copies, strict=True), 1)
    ]
    return annotate_rows(zip(sources, *targets, strict=True), threads=threads)


def annotate_rows(
    rows: Iterable[Sequence[Tokens]], *, threads: int | None = None, total: int | None = None
) -> Iterator[Annotated]:
    """For each row of a source and its targets, the source with each target's edits."""
    rows = iter(rows)
    while batch := list(islice(rows, 500)):
        edits = iter(extract_edits([(row[0], target) for row in batch for target in row[1:]]))
        for source, *targets in batch:
            yield Annotated(source, {who: next(edits) for who in range(len(targets))})


def extract_edits(
    pairs: Sequence[tuple[Tokens, Tokens]], *, threads: int | None = None
) -> list[tuple[Edit, ...]]:
    """ERRANT's typed edits from each source to its target."""
    changed = list(dict.fromkeys(pair for pair in pairs if pair[0] != pair[1]))
    found: dict[tuple[Tokens, Tokens], tuple[Edit, ...]] = {}
    if changed:
        from emendo.annotation.annotator import annotate_pairs

        with progress("Annotating", len(changed)) as advance:
            for start in range(0, len(changed), 500):
                batch = changed[start : start + 500]
                found.update(zip(batch, annotate_pairs(batch), strict=True))
                advance(len(batch))
    return [found.get(pair, ()) for pair in pairs]
