"""Edited sentences that a tagger doubts, to train it on what it has yet to learn about good English."""

from pathlib import Path

from variations import MAX_TOKENS

from emendo.corpus import read_m2, write_m2
from emendo.edits import Annotated
from emendo.systems.tagger import Tagger
from emendo.training.synth import read_clean, synthesize

TEXTS = ("textbooks", "college-success", "books")
DOUBT = 0.3  # at any word or gap
CHUNK = 500


def write_false_alarms(tagger: Path, data: Path, work: Path) -> None:
    """As they are, and with errors: or it would learn that hard sentences are always right."""
    edited = dict.fromkeys(s for name in TEXTS for s in read_clean(data / f"clean-text/{name}.txt.gz"))
    sentences = [sentence for sentence in edited if len(sentence) <= MAX_TOKENS]
    network = Tagger.load(tagger).network
    doubted = [
        reading.tokens
        for start in range(0, len(sentences), CHUNK)
        for reading in network.read(sentences[start : start + CHUNK])
        if reading.doubts().max() >= DOUBT
    ]
    erroneous = [sentence for sentence in read_m2(work / "wi.m2") if sentence.annotations[0]]
    files = {
        "alarms": (Annotated(sentence, {0: ()}) for sentence in doubted),
        "alarms-rules": synthesize(doubted, len(doubted) // 2, seed=3, max_tokens=MAX_TOKENS),
        "alarms-imitated": synthesize(doubted, len(doubted) // 2, like=erroneous, seed=4),
    }
    for name, made in files.items():
        write_m2(work / f"{name}.m2", made)
