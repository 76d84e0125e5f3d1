"""What each hand-written step of `default` is worth: the scores on tuning sets with that step taken out."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from harness import data_folder, print_table

import emendo
from emendo import Corrector
from emendo.corpus import Gold, corrected, load_gold, read_m2
from emendo.systems.tagger.network import Network
from emendo.text import detokenize

TAGGER = "emendo.systems.tagger"
WITHOUT: dict[str, tuple[str, Callable | float]] = {
    "the lexicon's say on unknown words": (f"{TAGGER}.decoding.Decoder._is_unknown", lambda *_: False),
    "the lexicon's say on terms": (f"{TAGGER}.decoding.Decoder._is_term", lambda *_: False),
    "pooling a doubled word's deletions": (f"{TAGGER}.decoding.pool_doubled_words", lambda *_: None),
    "pooling the cures for `allows to row`": (f"{TAGGER}.decoding.pool_infinitives", lambda *_: None),
    "rules for `a old`, `has went`, `many advice` and `could of`": (
        f"{TAGGER}.decoding.disagreements",
        lambda *_: (),
    ),
    "trying close edits one at a time": (f"{TAGGER}.trial._CLOSE", 0),
    "grouping an edit with its cause": (f"{TAGGER}.trial._CALLED_FOR", 1000),
    "the check that doubt falls": (f"{TAGGER}.system.Tagger.doubts", lambda *_: None),
    "rereading": ("emendo.corrector.pipeline.settle", lambda draft, outcomes, *_: outcomes),
    "the document's own terms": ("emendo.corrector.choosing.alters_term", lambda *_, **__: False),
}
READINGS: dict[Path, dict] = {}  # by the tagger's folder, then by sentence


class RememberingNetwork(Network):
    """Most sentences are the same under every change, so each tagger reads them once."""

    def __init__(self, folder: Path, *rest: object) -> None:
        super().__init__(folder, *rest)
        self.known = READINGS.setdefault(folder, {})

    def read(self, sentences: list) -> list:
        new = [each for each in sentences if each not in self.known]
        self.known.update(zip(new, super().read(new), strict=True))
        return [self.known[each] for each in sentences]


@patch(f"{TAGGER}.system.Network", RememberingNetwork)
def main() -> None:
    data = data_folder(__doc__)
    typos = [
        row.split("\t") for row in (data / "slips/git-typos.tune.tsv").read_text("utf-8").splitlines()[1:]
    ]
    essays = read_m2(data / "wi-locness/B.train.m2")[::25]
    essays = [(detokenize(each.source), detokenize(corrected(each, 0))) for each in essays]
    pages = [path.read_text("utf-8") for path in sorted(data.glob("docs/prometheus/**/*.md"))[::6]]

    def row() -> tuple[float, float, int]:
        corrector, scores = Corrector(), []
        for pairs in (typos, essays):
            lines = corrector.correct("\n\n".join(before for before, _ in pairs)).corrected.split("\n\n")
            scores.append(emendo.score(lines, gold_of(tuple(map(tuple, pairs))))[0].score)
        return *scores, sum(len(corrector.correct(page, input_format="markdown").patches) for page in pages)

    rows = [("nothing", *row())]
    for name, (target, value) in WITHOUT.items():
        with patch(target, value):
            rows.append((name, *row()))
    print_table(("without", "git-typos.tune", "W&I train", "corrections in docs/prometheus"), rows)


@cache
def gold_of(pairs: tuple[tuple[str, str], ...]) -> Gold:
    with TemporaryDirectory() as folder:
        path = Path(folder, "pairs.jsonl")
        path.write_text(
            "".join(json.dumps({"before": a, "after": b}) + "\n" for a, b in pairs), encoding="utf-8"
        )
        return load_gold(pairs=path)


if __name__ == "__main__":
    main()
