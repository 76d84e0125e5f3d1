"""Make a shipped model again. A combination needs its members; a tagger trains those that it starts from."""

import argparse
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import learner_data
import open_data
import taggers
from workspace import Workspace

from emendo.storage import is_model_file
from emendo.systems.tagger.config import TaggerConfig

ROOT = Path(__file__).parents[1]
OPEN = ROOT / "src/emendo/models"
RESTRICTED = ROOT / "packages/emendo-learner/src/emendo_learner"

OPEN_TERMS = {
    "terms": "Any use, commercial too, with credit: CC BY-SA 4.0 (see NOTICE.txt)",
    "corpora": (
        "documentation repositories and their fixes (CC0, CC BY, CC BY-SA, Apache 2.0, MIT, BSD)",
        "Wikipedia and WikEd (CC BY-SA)",
        "C4_200M (CC BY 4.0, ODC-BY)",
        "Open American National Corpus (any use)",
        "OneStopEnglish (CC BY-SA 4.0)",
        "US government blogs and speeches, Common Voice sentences (CC0)",
        "Tatoeba (CC BY 2.0 FR)",
        "African Storybook (CC BY)",
        "Standard Ebooks (public domain)",
        "ErAConD (MIT)",
    ),
}
RESTRICTED_TERMS = {
    "terms": "Non-commercial research and education only",
    "corpora": ("W&I train", "FCE train", *OPEN_TERMS["corpora"]),
}


def ship_tagger(train: Callable[[Workspace], Path], folder: Path, terms: dict, work: Workspace) -> None:
    """Put a trained tagger into its package, with its terms and corpora by their public names."""
    trained = train(work)
    for file in filter(is_model_file, trained.iterdir()):
        shutil.copyfile(file, folder / file.name)
    replace(TaggerConfig.load(trained), **terms).save(folder)


def ship_combination(
    tagger: str, gold: Callable[[Workspace], Path], path: Path, work: Workspace, *, extra: str = ""
) -> None:
    """Fit for MaxMatch, which credits right edits that touch, as a reader does and ERRANT may not."""
    options = ["--evidence", "--metric=maxmatch", f"--gold={gold(work)}", f"--output={path}", *extra.split()]
    command = ["emendo", "combine", "fit", f"{tagger}={tagger}", "speller=speller", *options]
    subprocess.run([sys.executable, "-m", *command], check=True)


OPEN_GOLD = partial(open_data.make, name="fitting")
RECIPES = {
    "open": partial(ship_tagger, taggers.open_tagger, OPEN / "open", OPEN_TERMS),
    "mini": partial(ship_tagger, taggers.mini, OPEN / "mini", OPEN_TERMS),
    "tagger": partial(ship_tagger, taggers.learners_tagger, RESTRICTED / "tagger", RESTRICTED_TERMS),
    "default": partial(
        ship_combination,
        "open",
        OPEN_GOLD,
        OPEN / "default.json",
        extra="--screen mini 0.01",  # it hides about 1% of the right corrections: see benchmarks/screen.py
    ),
    "fast": partial(ship_combination, "mini", OPEN_GOLD, OPEN / "fast.json"),
    "learner": partial(
        ship_combination,
        "tagger",
        partial(learner_data.make, name="learner-fitting"),
        RESTRICTED / "learner.json",
        extra="--threshold=0.64",  # the best for ERRANT on the held-out essays, once sentences are reread
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("work", type=Path, help="for training files and checkpoints; run again to resume")
    parser.add_argument("models", nargs="+", choices=RECIPES)
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    for model in options.models:
        RECIPES[model](Workspace(options.data.resolve(), options.work.resolve()))


if __name__ == "__main__":
    main()
