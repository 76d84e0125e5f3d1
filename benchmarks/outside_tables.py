"""Tables 2, 3, 6 and 8 of Kantor et al. on BEA dev, with LanguageTool, Norvig's speller and Enchant.

Each system's output is kept as NAME.bea.txt in the --outputs folder, and is not made again.
"""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import mean, stdev

from harness import argument_parser, print_table

from emendo import Combination, score
from emendo.combine.sample import Sample
from emendo.corpus import Gold, Hypothesis, load_gold, load_hypotheses
from emendo.files import write_text
from emendo.metrics.counts import f_score, precision, recall
from emendo.metrics.errant import count
from emendo.systems.specs import open_system

RECIPES = Path(__file__).parents[1] / "examples" / "outside"
SPLITS = 10
TITLES = {
    "norvig": "Norvig",
    "enchant": "Enchant",
    "speller": "`speller`",
    "languagetool": "LanguageTool",
    "default": "`default`",
}
# The paper's precision, recall and F0.5.
TABLE_2 = {"norvig": (52.2, 3.6, 14.0), "enchant": (22.7, 4.1, 11.9), "speller": (51.2, 3.0, 12.0)}
TABLE_3 = {"norvig": (57.8, 63.6, 58.8), "enchant": (31.6, 69.0, 35.4), "speller": (67.2, 53.0, 63.8)}
TABLE_6 = {
    "languagetool": ((29.1, 10.0, 21.1), (40.1, 8.9, 23.6)),
    "default": ((52.0, 17.5, 37.3), (55.4, 16.5, 37.6)),
}
TABLE_8 = [
    ("(1) `default`", ["default"], (50.3, 22.8, 40.5)),
    ("(2) LanguageTool", ["languagetool"], (27.0, 9.6, 19.8)),
    ("(3) Norvig", ["norvig"], None),
    ("(4) Enchant", ["enchant"], None),
    ("1+2", ["default", "languagetool"], (52.7, 21.8, 41.1)),
    ("1+2+3", ["default", "languagetool", "norvig"], None),
    ("1+2+3+4", ["default", "languagetool", "norvig", "enchant"], None),
    ("2+3+4", ["languagetool", "norvig", "enchant"], None),
    ("`speller` + 2+3+4", ["speller", "languagetool", "norvig", "enchant"], None),
]
COLUMNS = ["P", "R", "F0.5", "Paper: P", "R", "F0.5"]


def recipe(script: str, *arguments: str) -> str:
    return "cmd:" + shlex.join([sys.executable, str(RECIPES / script), *arguments])


def output(name: str, spec: str | None, folder: Path, gold: Gold) -> Hypothesis:
    path = folder / f"{name}.bea.txt"
    if not path.exists():
        if spec is None:
            sys.exit(f"{path} is missing: give --languagetool URL, or --without {name}")
        with open_system(spec) as system:
            (made,) = load_hypotheses({name: system}, gold.sources)
        write_text(path, "".join(" ".join(tokens) + "\n" for tokens in made.targets))
    return load_hypotheses({name: path}, gold.sources)[0]


def held_out(sample: Sample, names: Sequence[str], *, fit: bool) -> list[tuple[float, float, float]]:
    """For each random halving, the scores on one half after selecting on the other."""
    sample = sample.only([sample.systems.index(name) for name in names])
    scores = []
    for seed in range(SPLITS):
        rows = Random(seed).sample(range(len(sample)), len(sample))
        fitting, testing = sample.take(sorted(rows[::2])), sample.take(sorted(rows[1::2]))
        if fit:
            combination = Combination.fit_sample(fitting, method="selection", order="+".join(names))
        else:
            combination = Combination.vote(names, min_votes=1)
        edits = [[proposal.edit for proposal in row] for row in combination.choose(testing.ballots)]
        tp, fp, fn = count(edits, testing.gold, beta=0.5).total
        scores.append((100 * precision(tp, fp), 100 * recall(tp, fn), 100 * f_score(tp, fp, fn)))
    return scores


def cells(figures: Sequence[float] | None) -> list[str]:
    return [f"{figure:.1f}" for figure in figures] if figures else [""] * 3


def halves_row(
    title: str, scores: list[tuple[float, float, float]], paper: Sequence[float] | None
) -> list[str]:
    p, r, f = cells([mean(column) for column in zip(*scores, strict=True)])
    return [title, p, r, f"{f} ± {stdev(each[2] for each in scores):.1f}", *cells(paper)]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--outputs", type=Path, required=True, help="where outputs are kept and looked for")
    parser.add_argument("--languagetool", metavar="URL", help="a server's address, as URL or URL#LANGUAGE")
    parser.add_argument("--without", action="append", default=[], choices=TITLES, help="leave a system out")
    arguments = parser.parse_args()
    specs = {
        "languagetool": arguments.languagetool and f"languagetool:{arguments.languagetool}",
        "norvig": recipe("norvig.py"),
        "enchant": recipe("enchant_speller.py", "en_GB", "en_US"),
        "speller": "speller",
        "default": "default",
    }
    arguments.outputs.mkdir(parents=True, exist_ok=True)
    gold = load_gold(arguments.data / "wi-locness" / "dev.m2")
    outputs = {
        name: output(name, spec, arguments.outputs, gold)
        for name, spec in specs.items()
        if name not in arguments.without
    }

    spellers = score({name: outputs[name] for name in TABLE_2 if name in outputs}, gold, by="type")
    print_table(
        ["Table 2: all errors", *COLUMNS],
        [
            (TITLES[s.system], *cells((s.precision, s.recall, s.score)), *cells(TABLE_2[s.system]))
            for s in spellers
        ],
    )
    spelling = {
        s.system: [s.by_type["R:SPELL"][key] for key in ("precision", "recall", "score")] for s in spellers
    }
    print_table(
        ["Table 3: R:SPELL", *COLUMNS],
        [(TITLES[name], *cells(figures), *cells(TABLE_3[name])) for name, figures in spelling.items()],
    )

    sample = Sample.of(list(outputs.values()), gold)
    print_table(
        ["Table 6: one system, filtered by type", *COLUMNS],
        [
            halves_row(TITLES[name] + ", filtered" * fit, held_out(sample, [name], fit=fit), papers[fit])
            for name, papers in TABLE_6.items()
            if name in outputs
            for fit in (False, True)
        ],
    )
    print_table(
        ["Table 8: adding outside systems", *COLUMNS],
        [
            halves_row(title, held_out(sample, names, fit=len(names) > 1), paper)
            for title, names, paper in TABLE_8
            if outputs.keys() >= set(names)
        ],
    )


if __name__ == "__main__":
    main()
