"""The runs that train the shipped taggers. Each names its files with their options for `--train`."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random

import learner_data
import open_data
from averaging import average
from mining import doubted, false_alarms, misses
from narrowing import narrow
from workspace import Workspace

from emendo.corpus import read_m2
from emendo.edits import Annotated
from emendo.systems.tagger.config import WEIGHTS

MINILM = "sentence-transformers/all-MiniLM-L12-v2"
MINILM_REVISION = "a50ef00143b4d5391434df20ae11632588ac25be"


def train(work: Workspace, name: str, files: list[str], *options: str) -> Path:
    """Run or resume one training run, unless it has finished."""
    folder, done = work.folder / name, work.folder / f"{name}.done"
    if not done.exists():
        named = (f"--train={file}" for file in files)
        command = ["emendo", "train", "tagger", *named, *options, f"--output={folder}"]
        ended = subprocess.run([sys.executable, "-m", *command], check=False)
        # A result that is worse than its start fails the command, but may still improve their mean.
        if not (folder / WEIGHTS).exists():
            ended.check_returncode()
        done.touch()
    return folder


def open_first(work: Workspace) -> Path:
    """From roberta-base, on real fixes and synthetic errors as they come."""
    times = {"git-grammar": 1, "git-spelling": 0.35, "git-loose": 0.3, "c4": 0.6, "wiki-agreement": 0.25}
    times |= {"chat": 2, "fluent-1": 1, "learners-1": 1, "masked-1": 1, "clean-1": 1}
    files = weighted(work, times)
    options = ["--rank=32", "--learning-rate=5e-4", "--batch-pieces=800"]
    return train(work, "open-1", files, *options, f"--dev={open_data.make(work, 'tuning')}")


def open_second(work: Workspace) -> Path:
    """On from the first run, on what it gets wrong and on fresh sentences."""
    first = open_first(work)
    alarms = work.m2("false-alarms", lambda: false_alarms(first, _sample(work, "clean-2", 12_000)))
    missed = work.m2("misses", lambda: misses(first, _sample(work, "fluent-2", 8_000)))
    times = {
        "fluent-3": 1,
        "learners-3": 1,
        "masked-2": 1,
        "commas": 1,
        "git-grammar": 0.6,
        "git-spelling": 0.2,
    }
    times |= {"git-loose": 0.15, "c4": 0.3, "wiki-agreement": 0.1, "chat": 1}
    options = [f"--from={first}", "--rehearse=0", "--learning-rate=3.5e-4", "--batch-pieces=900", "--seed=1"]
    return train(
        work,
        "open-2",
        [f"{alarms}:times=2", str(missed), *weighted(work, times)],
        *options,
        f"--dev={open_data.make(work, 'tuning')}",
    )


def open_third(work: Workspace) -> Path:
    """On from the second run: first on many rare kinds of error, and then on errors as they come."""
    rare = {"fluent-varied": 1, "learners-varied": 1, "learners-wikipedia": 1, "masked-3": 1}
    rare |= {"c4": 0.4, "wiki-agreement-2": 0.7, "git-loose": 0.2, "git-grammar": 0.3}
    usual = {"fluent-4": 1, "fluent-spoken": 1, "learners-4": 1, "clean-3": 1, "chat": 1, "c4": 0.1}
    usual |= {"git-grammar": 0.7, "git-spelling": 0.3, "git-loose": 0.1}
    files = [*weighted(work, rare), *(f"{file}:stage=2" for file in weighted(work, usual))]
    options = [f"--from={open_second(work)}", "--rehearse=0", "--learning-rate=4e-4", "--batch-pieces=700"]
    return train(work, "open-3", files, *options, "--seed=2", f"--dev={open_data.make(work, 'tuning')}")


def open_tagger(work: Workspace) -> Path:
    """On from the third run, in the same way on fresh sentences, and on rare words that are right."""
    rare = {"fluent-varied-2": 1, "learners-varied-2": 1, "learners-wikipedia-2": 0.7, "masked-2": 1}
    rare |= {"rare-words": 0.55, "c4": 0.3, "wiki-agreement-3": 1, "git-loose": 0.15, "git-grammar": 0.3}
    usual = {"fluent-5": 1, "fluent-spoken-2": 1, "learners-6": 1, "learners-wikipedia-2": 0.3}
    usual |= {"rare-words": 0.45, "clean-2": 0.2, "chat": 1, "c4": 0.1}
    usual |= {"git-grammar": 0.6, "git-spelling": 0.2, "git-loose": 0.1}
    files = [*weighted(work, rare), *(f"{file}:stage=2" for file in weighted(work, usual))]
    options = [f"--from={open_third(work)}", "--rehearse=0", "--learning-rate=4e-4", "--batch-pieces=1000"]
    result = train(work, "open-4", files, *options, "--seed=3", f"--dev={open_data.make(work, 'tuning')}")
    return average(open_third(work), result, work.folder / "open", 0.6)


def learners_first(work: Workspace) -> Path:
    """On from `open`'s third run, with learners' essays, and some fluent text so that it keeps that too."""
    fce, wi, half = (learner_data.make(work, name) for name in ("fce", "wi", "wi-half"))
    first = [f"{fce}:clean=0:times=0.55", f"{wi}:clean=0:times=0.2", f"{half}:times=0.2"]
    first += weighted(work, {"git-grammar": 0.05})
    second = [str(wi), *weighted(work, {"git-grammar": 0.15, "git-spelling": 0.05, "clean-3": 0.25})]
    options = [f"--from={open_third(work)}", "--rehearse=0", "--learning-rate=4e-4", "--batch-pieces=700"]
    options += ["--seed=2", f"--dev={learner_data.make(work, 'wi-tuning')}"]
    return train(work, "tagger-1", [*first, *(f"{file}:stage=2" for file in second)], *options)


def learners_second(work: Workspace) -> Path:
    """On from the first run, twice more through W&I and once through FCE."""
    fce, wi, half = (learner_data.make(work, name) for name in ("fce", "wi", "wi-half"))
    first = [f"{fce}:clean=0.2", f"{wi}:clean=0.2", f"{half}:times=0.6"]
    first += weighted(work, {"c4": 0.6, "learners-varied-2": 0.5, "chat": 1, "git-grammar": 0.15})
    second = [str(wi), f"{half}:times=0.25"]
    second += weighted(work, {"git-grammar": 0.15, "git-spelling": 0.05, "rare-words": 0.1})
    options = [
        f"--from={learners_first(work)}",
        "--rehearse=0",
        "--learning-rate=4e-4",
        "--batch-pieces=1000",
    ]
    options += ["--seed=3", f"--dev={learner_data.make(work, 'wi-tuning')}"]
    return train(work, "tagger-2", [*first, *(f"{file}:stage=2" for file in second)], *options)


def learners_tagger(work: Workspace) -> Path:
    return average(learners_first(work), learners_second(work), work.folder / "tagger", 0.6)


def mini_first(work: Workspace) -> Path:
    """The lowest four layers of MiniLM: trained whole, narrowed by half, and trained on."""
    times = {"fluent-2": 0.2, "learners-2": 0.3, "git-grammar": 0.5, "git-spelling": 0.3}
    times |= {"wiki-agreement": 0.3, "git-loose": 0.3, "c4": 0.4}
    shape = [
        f"--base={MINILM}",
        f"--revision={MINILM_REVISION}",
        "--layers=4",
        "--rank=0",
        "--frozen-layers=0",
    ]
    options = ["--batch-pieces=1000", f"--dev={open_data.make(work, 'tuning')}"]
    wide = train(
        work, "mini-wide", weighted(work, times), *shape, *options, "--passes=1", "--learning-rate=1e-3"
    )

    sentences = [sentence.source for sentence in _sample(work, "fluent-1", 400)]
    narrow(wide, work.folder / "mini-narrowed", sentences, 768)
    times = {
        "fluent-1": 1,
        "learners-1": 1,
        "masked-1": 1,
        "clean-1": 1,
        "git-grammar": 1,
        "git-spelling": 0.4,
    }
    times |= {
        "fluent-2": 0.15,
        "learners-2": 0.15,
        "clean-2": 0.2,
        "wiki-agreement": 0.3,
        "c4": 0.3,
        "chat": 2,
    }
    options += [f"--from={work.folder / 'mini-narrowed'}", "--rehearse=0", "--learning-rate=8e-4", "--seed=1"]
    return train(work, "mini-1", weighted(work, times), *options)


def mini_second(work: Workspace) -> Path:
    """On from the first run, on many rare kinds of error."""
    times = {"fluent-varied": 1, "learners-varied": 1, "learners-wikipedia": 1, "masked-3": 1}
    times |= {"learners-5": 1, "fluent-spoken": 1, "git-grammar": 0.5, "c4": 0.5, "wiki-agreement-2": 1}
    options = [f"--from={mini_first(work)}", "--rehearse=0", "--learning-rate=1e-3", "--batch-pieces=1500"]
    options += ["--seed=2", f"--dev={open_data.make(work, 'tuning')}"]
    return train(work, "mini-2", weighted(work, times), *options)


def mini_third(work: Workspace) -> Path:
    """On from the second run, taught by `open`: on errors, real fixes and its own false alarms."""
    second = mini_second(work)
    alarms = work.m2("mini-alarms", lambda: false_alarms(second, _sample(work, "clean-2", 15_000)))
    times = {"fluent-4": 2, "learners-4": 2, "learners-wikipedia": 2, "git-grammar": 1.5}
    times |= {"git-spelling": 0.2, "c4": 0.5, "chat": 2}
    options = [f"--from={second}", f"--teacher={open_third(work)}", "--rehearse=0", "--learning-rate=7e-4"]
    options += ["--batch-pieces=1500", "--seed=3", f"--dev={open_data.make(work, 'tuning')}"]
    return train(work, "mini-3", [f"{alarms}:times=2", *weighted(work, times)], *options)


def mini_fourth(work: Workspace) -> Path:
    """On from the third run, taught by the finished `open` on fresh sentences."""
    times = {"fluent-6": 2, "learners-7": 2, "learners-wikipedia-2": 2, "masked-2": 2, "rare-words": 2}
    times |= {"git-grammar": 1.5, "git-spelling": 0.2, "c4": 1, "chat": 2}
    options = [f"--from={mini_third(work)}", f"--teacher={open_tagger(work)}", "--rehearse=0"]
    options += ["--learning-rate=8e-4", "--batch-pieces=2000", "--passes=2", "--seed=4"]
    return train(work, "mini-4", weighted(work, times), *options, f"--dev={open_data.make(work, 'tuning')}")


def mini_alarms(work: Workspace) -> Path:
    clean = partial(open_data.untouched, work, mix=open_data.SPECIALIST, n=240_000, seed=36)
    return work.m2("mini-doubted", lambda: doubted(mini_fourth(work), list(clean())))


def mini_misses(work: Workspace, name: str) -> Path:
    return work.m2(f"{name}-missed", lambda: misses(mini_fourth(work), read_m2(open_data.make(work, name))))


def mini(work: Workspace) -> Path:
    """On from the fourth run, taught by `open`: on what it gets wrong, and then on errors as they come."""
    hard = [str(mini_alarms(work)), *(str(mini_misses(work, name)) for name in ("fluent-7", "learners-8"))]
    hard += weighted(
        work, {"git-grammar": 1, "c4": 0.7, "wiki-agreement-4": 1, "chat": 1, "bare-possessives": 5}
    )
    usual = weighted(work, {"fluent-7": 0.25, "learners-8": 0.2, "git-grammar": 0.7, "git-spelling": 0.2})
    usual += [f"{mini_alarms(work)}:times=0.3", *weighted(work, {"chat": 1, "bare-possessives": 3})]
    options = [f"--from={mini_fourth(work)}", f"--teacher={open_tagger(work)}", "--rehearse=0", "--seed=5"]
    options += ["--learning-rate=7e-4", "--batch-pieces=2500", f"--dev={open_data.make(work, 'tuning')}"]
    return train(work, "mini", [*hard, *(f"{file}:stage=2" for file in usual)], *options)


def weighted(work: Workspace, times: dict[str, float]) -> list[str]:
    return [f"{open_data.make(work, name)}:times={each}" for name, each in times.items()]


def _sample(work: Workspace, name: str, count: int) -> list[Annotated]:
    """A random sample of a file, the same on every run."""
    sentences = read_m2(open_data.make(work, name))
    Random(0).shuffle(sentences)
    return sentences[:count]
