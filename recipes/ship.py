"""Retrain a shipped model into the package. `tagger` continues from `open`, and `default` needs `tagger`."""

import argparse
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from prepare import prepare
from safetensors.numpy import load_file, save_file

from emendo.corpus import read_m2
from emendo.models import SHIPPED
from emendo.systems.tagger.config import WEIGHTS, TaggerConfig
from emendo.training.loop import CHECKPOINT
from emendo.training.tagger.tuning import tune

OPEN_CORPORA = (
    "OpenStax textbooks (CC BY)",
    "Common Voice sentences (CC0)",
    "Tatoeba (CC BY 2.0 FR)",
    "African Storybook (CC BY)",
    "Standard Ebooks (public domain)",
    "ErAConD (MIT)",
)
SETTINGS = {
    "open": {
        "terms": "Any use, commercial too, with credit to its corpora (CC BY 4.0)",
        "corpora": OPEN_CORPORA,
    },
    "tagger": {
        "terms": "Non-commercial research and education only",
        "corpora": ("W&I train", "FCE train", "CWEB-S dev (CC BY-NC-SA 4.0)", *OPEN_CORPORA),
        "threshold": 0.35,  # generous, so that `default` has edits to choose from
    },
}


def emendo(work: Path, *arguments: str) -> None:
    subprocess.run([sys.executable, "-m", "emendo", *arguments], cwd=work, check=True)


def train(work: Path, name: str, files: list[str], *options: str) -> Path:
    """Run or resume one training run, unless it has finished."""
    folder = work / f"{name}-run"
    if (folder / CHECKPOINT).exists() or not (folder / WEIGHTS).exists():
        emendo(
            work, "train", "tagger", *(f"--train={file}" for file in files), *options, f"--output={folder}"
        )
    return folder


def install(trained: Path, name: str) -> None:
    """Put a trained tagger into the package, with its terms."""
    shutil.copyfile(trained / WEIGHTS, SHIPPED / name / WEIGHTS)
    replace(TaggerConfig.load(trained), **SETTINGS[name]).save(SHIPPED / name)


def ship_open(data: Path, work: Path) -> None:
    install(train(work, "open", ["rules.m2:times=0.5", "eracond.m2"], "--dev=open-tuning.m2"), "open")


def ship_tagger(data: Path, work: Path) -> None:
    """The mean of a run on learners' text and of a short continuation that drills basic errors."""
    files = [f"{data / 'fce/train.m2'}:clean=0.1", "wi.m2:clean=0", "wi.m2:stage=2:clean=0:times=0.4"]
    files += ["wi.m2:stage=3", "cweb.m2:stage=3", "clean.m2:stage=3", "rules.m2:stage=3:times=0.03"]
    learners = train(work, "learners", files, "--from=open", "--learning-rate=6e-4", "--dev=tuning.m2")
    files = ["basics.m2:times=0.85", "wi.m2:times=0.33", "cweb.m2:times=0.5", "clean.m2:times=0.4"]
    options = [f"--from={learners}", "--learning-rate=2.5e-4", "--seed=1", "--dev=tuning.m2"]
    basics = train(work, "basics", files, *options)

    mean = shutil.copytree(learners, work / "mean", dirs_exist_ok=True)
    first, second = load_file(learners / WEIGHTS), load_file(basics / WEIGHTS)
    save_file({name: (first[name] + second[name]) / 2 for name in first}, mean / WEIGHTS)
    tune(mean, read_m2(work / "tuning.m2"))
    install(mean, "tagger")


def ship_default(data: Path, work: Path) -> None:
    # F0.5 on the held-out sentences is flat from 0.41 to 0.46, and the top of that range spares clean text.
    options = ["--gold=held-out.m2", "--threshold=0.45", f"--out={SHIPPED / 'default.json'}"]
    emendo(work, "combine", "fit", "tagger=tagger", "speller=speller", *options)


RECIPES = {"open": ship_open, "tagger": ship_tagger, "default": ship_default}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("work", type=Path, help="for the splits and checkpoints; run again to resume")
    parser.add_argument("model", choices=RECIPES)
    options = parser.parse_args()
    data, work = options.data.resolve(), options.work.resolve()
    if not (work / "rules.m2").exists():
        work.mkdir(parents=True, exist_ok=True)
        subprocess.run([sys.executable, Path(__file__).with_name("rule_errors.py"), data, work], check=True)
    prepare(data, work)
    RECIPES[options.model](data, work)


if __name__ == "__main__":
    main()
