"""The sentences that a tagger gets wrong, to train it on what it has yet to learn."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from emendo.corpus import corrected
from emendo.edits import Annotated, Proposal, apply_edits
from emendo.systems.tagger import Tagger

CHUNK = 768
ALARM = 0.2  # the probability from which a candidate in clean text is a false alarm
REAL_ERROR = 0.85  # clean text has errors too, and a candidate this sure has probably found one
LEARNED = 0.75  # a right edit this sure has little left to teach


def false_alarms(tagger: Path, clean: Sequence[Annotated]) -> Iterator[Annotated]:
    for sentence, candidates in _first_readings(tagger, clean):
        if ALARM <= max((each.confidence for each in candidates), default=0) < REAL_ERROR:
            yield sentence


def doubted(tagger: Path, clean: Sequence[Annotated]) -> Iterator[Annotated]:
    """Those that it has a candidate for, however sure. A teacher can tell which hold a real error."""
    for sentence, candidates in _first_readings(tagger, clean):
        if any(each.confidence >= ALARM for each in candidates):
            yield sentence


def misses(tagger: Path, synthetic: Sequence[Annotated]) -> Iterator[Annotated]:
    """Those that its sure edits do not correct, or that raise a false alarm besides."""
    for sentence, candidates in _first_readings(tagger, synthetic):
        gold = sentence.annotations[0]
        others = [each for each in candidates if not any(_touch(each, edit.start, edit.end) for edit in gold)]
        alarm = max((each.confidence for each in others), default=0)
        made = apply_edits(sentence.source, (each.edit for each in candidates if each.confidence >= LEARNED))
        if alarm < REAL_ERROR and (alarm >= ALARM or made != corrected(sentence, 0)):
            yield sentence


def _touch(candidate: Proposal, start: int, end: int) -> bool:
    return candidate.edit.start <= end and start <= candidate.edit.end


def _first_readings(
    tagger: Path, sentences: Sequence[Annotated]
) -> Iterator[tuple[Annotated, list[Proposal]]]:
    opinions = Tagger.load(tagger).opinions
    by_length = sorted(sentences, key=lambda sentence: len(sentence.source))
    for start in range(0, len(by_length), CHUNK):
        chunk = by_length[start : start + CHUNK]
        for sentence, opinion in zip(chunk, opinions.of([each.source for each in chunk]), strict=True):
            yield sentence, opinion.candidates
