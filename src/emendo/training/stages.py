"""Training files in stages, each with its own weight: `wi.m2:stage=2:times=1.5:clean=0`."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from emendo.corpus import read_training
from emendo.edits import Annotated, Edit, Tokens
from emendo.errors import InputError

Pair = tuple[Tokens, tuple[Edit, ...]]  # a source sentence and one annotator's edits

_OPTION = re.compile(r":(\w+)=([^:/\\]*)$")


@dataclass(frozen=True)
class TrainingFile:
    path: str
    stage: float = 1  # stages run in rising order, and the files of one stage are shuffled together
    times: float = 1  # how often its sentences are seen; below 1, a sample
    clean: float = 1  # the share of its error-free sentences to keep

    @classmethod
    def parse(cls, text: str) -> Self:
        path, options = text, {}
        while option := _OPTION.search(path):
            path, (name, value) = path[: option.start()], option.groups()
            if name not in ("stage", "times", "clean"):
                raise InputError(f"unknown option {name!r}: use stage, times or clean", path)
            if not re.fullmatch(r"\d*\.?\d+", value) or (name == "clean" and float(value) > 1):
                wanted = "a number from 0 to 1" if name == "clean" else "a number of 0 or more"
                raise InputError(f"{name} must be {wanted}, not {value!r}", path)
            options[name] = float(value)
        return cls(path, **options)

    def draw(self, sentences: Sequence[Annotated], rng: random.Random) -> Iterator[Pair]:
        """Each sentence as often as its weight says, with one of its annotators at random."""
        for sentence in sentences:
            for _ in range(int(self.times) + (rng.random() < self.times % 1)):
                edits = rng.choice(list(sentence.annotations.values()) or [()])
                if sentence.source and (edits or rng.random() < self.clean):
                    yield sentence.source, edits


def read_stages(
    files: Sequence[TrainingFile], dev: str | None, rng: random.Random
) -> tuple[list[list[Pair]], list[Annotated]]:
    """Each stage's sentences, and the development set: `dev`, or else a slice held out of the last stage."""
    corpora = {path: read_training(path) for path in dict.fromkeys(file.path for file in files)}
    stages = sorted({file.stage for file in files})
    last = [sentence for file in files if file.stage == stages[-1] for sentence in corpora[file.path]]
    held_out = read_training(dev) if dev else rng.sample(last, min(len(last) // 10, 500))
    unseen = set() if dev else {sentence.source for sentence in held_out}
    drawn = [
        [
            pair
            for file in files
            if file.stage == stage
            for pair in file.draw(corpora[file.path], rng)
            if pair[0] not in unseen
        ]
        for stage in stages
    ]
    if not any(drawn):
        raise InputError("there are no sentences to train on", files[0].path)
    return drawn, held_out
