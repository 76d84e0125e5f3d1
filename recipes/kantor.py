"""Kantor et al.'s Table 4, 5 or 7 or a single transformer on BEA dev, training whatever WORK lacks."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from kantor_runs import TransformerRuns
from rnn_runs import parser, print_rows

from emendo.combine.combination import Combination
from emendo.combine.sample import Sample
from emendo.combine.validation import Judge, cross_validate
from emendo.corpus import load_gold, load_hypotheses
from emendo.edits import Tokens
from emendo.metrics.counts import Counts
from emendo.systems.specs import open_system

Members = Mapping[str, Path | str]  # each row's run, or built-in system


def table_4(runs: TransformerRuns) -> Members:
    """Every run takes about as many steps."""
    return {
        "W&I": runs.real(wi=5, fce=0),
        "W&I and FCE": runs.real(wi=3, fce=3),
        "W&I upsampled, and FCE": runs.real(wi=4, fce=1),
    }


def table_5(runs: TransformerRuns) -> Members:
    """The paper's sizes, each over fifty; every run sees 140,000 sentences."""
    sizes = (("books", 13_000), ("books", 140_000), ("wi", 26_000))
    return {f"{text}, {size:,}": runs.synthetic(text, size, times=140_000 / size) for text, size in sizes}


def table_7(runs: TransformerRuns) -> Members:
    seeds = {f"transformer{seed}": runs.everything(seed) for seed in (1, 2, 3, 4)}
    return {**seeds, "speller": "speller", "mlm": "mlm"}


def step_by_step(judge: Judge) -> dict[str, list[Counts]]:
    """The members combined one more at a time. Each sentence is corrected by a fit that never saw it."""

    def combined(size: int, **method: str) -> list[Counts]:
        sample = judge.sample.only(range(size))
        held_out = cross_validate(sample, partial(Combination.fit_sample, **method), sample.folds())
        return judge.count(sample.edits(held_out.winners))

    names = judge.sample.systems
    rows = {
        "+".join(map(str, range(1, size + 1))): combined(
            size, method="selection", order="+".join(names[:size])
        )
        for size in range(2, len(names) + 1)
    }
    return rows | {"all, by the learned method": combined(len(names), method="learned")}


def report(runs: TransformerRuns, members: Members, *, combine: bool = False) -> None:
    gold = load_gold(runs.data / "wi-locness/dev.m2")

    def correct(spec: Path | str) -> list[Tokens]:
        with open_system(spec) as system:
            return load_hypotheses([system], gold.sources)[0].targets

    outputs = {
        name: runs.output(f"{Path(spec).name}.bea-dev", partial(correct, spec))
        for name, spec in members.items()
    }
    judge = Judge(Sample.of(load_hypotheses(outputs, gold.sources), gold), metric="errant", beta=0.5)
    alone = judge.count_systems()
    counts = {name: alone[name] for name in members} | (step_by_step(judge) if combine else {})
    rows = []
    for each in judge.results(list(counts.items()), next(iter(alone.values()))):
        run = members.get(each.name)
        minutes = f"{runs.record(run)['cpu_minutes']:.0f}" if isinstance(run, Path) else ""
        spread, gain = (
            "{:.1f} to {:.1f}".format(*each.interval),
            "{:+.1f} ({:+.1f} to {:+.1f})".format(*each.gain[:3]),
        )
        rows.append([each.name, each.precision, each.recall, each.score, spread, gain, minutes])
    print_rows(["system", "P", "R", "F0.5", "95% interval", "against the best alone", "CPU minutes"], *rows)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--table", choices=("4", "5", "7", "scratch", "pretrained"), required=True)
    options.add_argument("--from", dest="model", default="google-t5/t5-small", help="for `pretrained`")
    arguments = options.parse_args()
    runs = TransformerRuns.from_arguments(arguments)
    tables = {
        "4": table_4,
        "5": table_5,
        "7": table_7,
        "scratch": lambda runs: {"from scratch": runs.everything()},
        "pretrained": lambda runs: {Path(arguments.model).name: runs.pretrained(arguments.model)},
    }
    report(runs, tables[arguments.table](runs), combine=arguments.table == "7")


if __name__ == "__main__":
    main()
