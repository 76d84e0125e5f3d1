"""Retrain a shipped model into the package. `tagger` continues from `open`, and `default` needs `tagger`."""

import argparse
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from prepare import prepare

from emendo.models import SHIPPED
from emendo.systems.tagger.config import WEIGHTS, TaggerConfig

OPEN_CORPORA = (
    "OpenStax textbooks (CC BY)",
    "Common Voice sentences (CC0)",
    "Tatoeba (CC BY 2.0 FR)",
    "African Storybook (CC BY)",
    "Standard Ebooks (public domain)",
    "ErAConD (MIT)",
)
PROVENANCE = {
    "open": ("Any use, commercial too, with credit to its corpora (CC BY 4.0)", OPEN_CORPORA),
    "tagger": (
        "Non-commercial research and education only",
        ("W&I train", "FCE train", "CWEB-S dev (CC BY-NC-SA 4.0)", *OPEN_CORPORA),
    ),
}


def commands(data: Path) -> dict[str, list[object]]:
    """The `emendo` arguments that make each model, in the work folder."""
    return {
        "open": [
            "train",
            "tagger",
            "--train=rules.m2:times=0.5",
            "--train=eracond.m2",
            "--dev=open-tuning.m2",
        ],
        "tagger": [
            *("train", "tagger", "--from=open", "--learning-rate=6e-4", "--dev=tuning.m2"),
            *(f"--train={data / 'fce/train.m2'}:clean=0.1", "--train=wi.m2:clean=0"),
            "--train=wi.m2:stage=2:clean=0:times=0.4",
            *("--train=wi.m2:stage=3", "--train=cweb.m2:stage=3", "--train=clean.m2:stage=3"),
            "--train=rules.m2:stage=3:times=0.03",
        ],
        "default": ["combine", "fit", "tagger=tagger", "speller=speller", "--gold=held-out.m2"],
    }


def install(trained: Path, name: str) -> None:
    """Put a trained tagger into the package, with its terms."""
    folder = SHIPPED / name
    folder.mkdir(exist_ok=True)
    shutil.copyfile(trained / WEIGHTS, folder / WEIGHTS)
    terms, corpora = PROVENANCE[name]
    replace(TaggerConfig.load(trained), terms=terms, corpora=corpora).save(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("work", type=Path, help="for the splits and checkpoints; run again to resume")
    parser.add_argument("model", choices=("open", "tagger", "default"))
    options = parser.parse_args()
    data, work, name = options.data.resolve(), options.work.resolve(), options.model
    if not (work / "rules.m2").exists():
        work.mkdir(parents=True, exist_ok=True)
        subprocess.run([sys.executable, Path(__file__).with_name("rule_errors.py"), data, work], check=True)
    prepare(data, work)
    output = SHIPPED / "default.json" if name == "default" else work / f"{name}-run"
    arguments = [*commands(data)[name], "-o", output]
    subprocess.run([sys.executable, "-m", "emendo", *map(str, arguments)], cwd=work, check=True)
    if name != "default":
        install(output, name)


if __name__ == "__main__":
    main()
