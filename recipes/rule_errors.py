"""Write WORK/rules.m2, the rule-made errors on which the `open` tagger trains.

All of the clean text is CC0, CC BY or in the public domain. learner-news is share-alike, and is left out.
"""

import argparse
from pathlib import Path
from random import Random

from emendo.corpus import write_m2
from emendo.training.synth import read_clean, synthesize

SHARES = {
    "textbooks": 0.27,
    "college-success": 0.16,
    "common-voice": 0.27,
    "tatoeba": 0.21,
    "stories": 0.05,
    "books": 0.04,
}
MIN_TOKENS, MAX_TOKENS = 5, 35
# Captions' references in the textbooks; dialogue and archaic words in the fiction.
UNWANTED = dict.fromkeys(("textbooks", "college-success"), frozenset({"Figure", "Table"})) | dict.fromkeys(
    ("stories", "books"), frozenset({'"', "'", ";", "thou", "thy", "thee", "shall", "upon", "whom"})
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds clean-text/")
    parser.add_argument("work", type=Path, help="the folder to write rules.m2 in")
    parser.add_argument("-n", type=int, default=40_000, help="how many sentences to make")
    arguments = parser.parse_args()

    sentences = []
    for seed, (name, share) in enumerate(SHARES.items()):
        clean = dict.fromkeys(
            tokens
            for tokens in read_clean(arguments.data / "clean-text" / f"{name}.txt.gz")
            if len(tokens) >= MIN_TOKENS and UNWANTED.get(name, frozenset()).isdisjoint(tokens)
        )
        sentences += synthesize(clean, round(share * arguments.n), seed=seed, max_tokens=MAX_TOKENS)
    Random(0).shuffle(sentences)
    arguments.work.mkdir(parents=True, exist_ok=True)
    write_m2(arguments.work / "rules.m2", sentences)


if __name__ == "__main__":
    main()
