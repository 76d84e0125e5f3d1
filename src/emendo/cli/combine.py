"""`emendo combine`: fit, apply, vote and compare."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from emendo.cli.inputs import (
    ColumnsOption,
    GoldOption,
    HypothesesArgument,
    PairsOption,
    RefsOption,
    SourceOption,
    ThreadsOption,
    check_output,
    opener,
    write_output,
)
from emendo.edits import Proposal, Tokens, apply_edits
from emendo.errors import InputError

if TYPE_CHECKING:
    from emendo.combine import Combination
    from emendo.combine.ranking import Ranking
    from emendo.combine.sample import Sample

app = typer.Typer(name="combine", help="Make one better system out of several.", no_args_is_help=True)

BetaOption = Annotated[float, typer.Option(help="The weight of recall in the F score to reach.")]
MetricOption = Annotated[
    Literal["errant", "maxmatch"], typer.Option(help="The metric that `learned` fits for, and that scores.")
]
FoldsOption = Annotated[int, typer.Option(min=2, help="Folds for the held-out scores.")]
ThresholdOption = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="Accept edits from this confidence up.", show_default="as fitted"),
]
SourceFile = Annotated[Path, typer.Option("--source", help="The sentences that the systems corrected.")]
OutputFile = Annotated[
    Path | None,
    typer.Option(
        "-o", "--output", help="Write here: text, or by its extension M2 or a .zip for the BEA leaderboard."
    ),
]


@app.command()
def fit(
    hypotheses: HypothesesArgument,
    out: Annotated[Path, typer.Option("-o", "--output", help="The combination file to write.")],
    gold: GoldOption = None,
    source: SourceOption = None,
    refs: RefsOption = None,
    pairs: PairsOption = None,
    columns: ColumnsOption = None,
    method: Annotated[
        Literal["selection", "vote", "learned"], typer.Option(help="How to combine.")
    ] = "learned",
    beta: BetaOption = 0.5,
    metric: MetricOption = "errant",
    threshold: ThresholdOption = None,
    folds: FoldsOption = 5,
    plain: Annotated[
        bool,
        typer.Option("--plain", help="Read the systems' own edits, not ERRANT's: it runs with no parser."),
    ] = False,
    evidence: Annotated[
        bool,
        typer.Option(
            "--evidence", help="As --plain, and also rate the edits that running systems are unsure of."
        ),
    ] = False,
    judge: Annotated[
        str | None,
        typer.Option(metavar="TAGGER", help="Also weigh what this tagger, such as open, makes of each edit."),
    ] = None,
    screen: Annotated[
        tuple[str, float] | None,
        typer.Option(metavar="NAME DOUBT", help="Run them only where this tagger has that much doubt."),
    ] = None,
    order: Annotated[
        str | None,
        typer.Option(
            help="Pairs to combine, like '(a+b)+(c+d)'; or 'all', for every subset in one step.",
            show_default="(1+2)+(3+4) and so on, by score",
            rich_help_panel="Selection",
        ),
    ] = None,
    split_overlaps: Annotated[
        bool,
        typer.Option(
            "--split-overlaps",
            help="Also split edits by whether another system overlaps them.",
            rich_help_panel="Selection",
        ),
    ] = False,
    threads: ThreadsOption = None,
) -> None:
    """Learn how to combine the systems, and show the gain on held-out sentences."""
    from emendo.combine.breakdown import breakdowns
    from emendo.combine.combination import Combination, check_options
    from emendo.combine.judging import TaggerJudge
    from emendo.combine.summary import format_breakdowns, format_results
    from emendo.combine.validation import Judge, cross_validate

    options: dict[str, Any] = {
        "method": method,
        "beta": beta,
        "metric": metric,
        "order": order,
        "split_overlaps": split_overlaps,
    }
    check_options(**options, judged=judge is not None)
    check_output(out, [*hypotheses, *_as_named(judge)], gold, source, pairs, *(refs or ()))
    tagger = None if judge is None else TaggerJudge.open(judge)
    sample = _sample(
        hypotheses,
        metric,
        beta,
        plain=plain,
        evidence=evidence,
        gold=gold,
        source=source,
        refs=refs,
        pairs=pairs,
        columns=columns,
    )
    if tagger:
        sample = sample.judged_by(tagger)

    def fit_on(part: "Sample") -> Combination:
        return _at(threshold, Combination.fit_sample(part, **options))

    combination = fit_on(sample).with_screen(*screen) if screen else fit_on(sample)
    combination.save(out)
    report = [format_breakdowns(breakdowns(combination, sample))]
    if splits := list(sample.folds(folds)):
        scorer = Judge(sample, metric=metric, beta=beta)
        counts = scorer.count(sample.edits(cross_validate(sample, fit_on, splits).winners))
        results = scorer.against_best_system({method: counts})
        report.append(format_results(results, scorer, len(splits)))
        if results[-1].gain.value < 0:
            report.append(f"It scores below {results[0].name} alone: use that, or try `combine compare`.")
    else:
        report.append("The gold is a single sentence or document, so the gain cannot be measured.")
    _print(*report, f"Saved {out}, which {combination.describe()}.")


@app.command()
def apply(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A combination, from `combine fit`.")],
    hypotheses: HypothesesArgument,
    source: SourceFile,
    out: OutputFile = None,
    threshold: ThresholdOption = None,
    judge: Annotated[
        str | None,
        typer.Option(metavar="FOLDER", help="The judge that it was fitted with, if that is not built in."),
    ] = None,
    threads: ThreadsOption = None,
) -> None:
    """Combine the systems' outputs on new sentences. Systems are matched by name."""
    from emendo.combine import Combination
    from emendo.corpus import stream_hypotheses

    check_output(out, [*hypotheses, *_as_named(judge)], file, source)
    combination = _at(threshold, Combination.load(file))
    with stream_hypotheses(hypotheses, source, open_system=opener()) as streams:
        _write(combination.stream(streams, judge=judge), out)


@app.command()
def vote(
    hypotheses: HypothesesArgument,
    source: SourceFile,
    min_votes: Annotated[
        int | None, typer.Option(help="Votes that an edit needs.", show_default="a majority")
    ] = None,
    out: OutputFile = None,
    threads: ThreadsOption = None,
) -> None:
    """Keep the edits that most systems make. Needs no gold."""
    from emendo.combine import Combination
    from emendo.corpus import stream_hypotheses

    check_output(out, hypotheses, source)
    with stream_hypotheses(hypotheses, source, open_system=opener()) as streams:
        _write(Combination.vote(streams.names, min_votes=min_votes).stream(streams), out)


@app.command()
def compare(
    context: typer.Context,
    hypotheses: HypothesesArgument,
    gold: GoldOption = None,
    source: SourceOption = None,
    refs: RefsOption = None,
    pairs: PairsOption = None,
    columns: ColumnsOption = None,
    html: Annotated[Path | None, typer.Option(metavar="REPORT", help="Also write a page to explore.")] = None,
    beta: BetaOption = 0.5,
    metric: Annotated[
        Literal["errant", "maxmatch", "quality"] | None,
        typer.Option(help="The metric that scores.", show_default="errant, or quality with only --source"),
    ] = None,
    folds: FoldsOption = 5,
    keep: Annotated[
        float, typer.Option(min=0, max=1, help="The share of the gain that a smaller pool must keep.")
    ] = 0.9,
    threads: ThreadsOption = None,
) -> None:
    """Cross-validate every method, and find which systems are worth running. With no gold, rank them."""
    from emendo.combine import comparison
    from emendo.combine.combination import check_options
    from emendo.combine.report import render_ranking, render_report
    from emendo.combine.summary import format_comparison, format_ranking
    from emendo.files import write_text

    check_output(html, hypotheses, gold, source, pairs, *(refs or ()))
    if metric == "quality" or not (metric or gold or refs or pairs):
        for name in ("beta", "folds", "keep"):
            if (origin := context.get_parameter_source(name)) and origin.name != "DEFAULT":
                raise InputError(f"--{name} has no effect on quality; it is for comparing against gold")
        ranking = _ranking(hypotheses, gold=gold, source=source, refs=refs, pairs=pairs, columns=columns)
        if html:
            write_text(html, render_ranking(ranking))
        _print(format_ranking(ranking))
        return
    metric = metric or "errant"
    check_options(method="learned", beta=beta, metric=metric)
    sample = _sample(
        hypotheses, metric, beta, gold=gold, source=source, refs=refs, pairs=pairs, columns=columns
    )
    compared = comparison.compare(sample, metric=metric, beta=beta, folds=folds, keep=keep)
    if html:
        write_text(html, render_report(compared))
    _print(format_comparison(compared))


def _ranking(hypotheses: Sequence[str], **text: Any) -> "Ranking":
    from emendo.combine.ranking import rank
    from emendo.corpus import load_hypotheses
    from emendo.metrics.scoring import open_gold
    from emendo.systems.proofreader import Proofreader

    if not any(text.values()):
        raise InputError("give the gold, or with no gold the sentences that were corrected, as --source FILE")
    sources = open_gold(["quality"], **text).sources
    return rank(sources, load_hypotheses(hypotheses, sources, open_system=opener()), Proofreader())


def _sample(
    hypotheses: Sequence[str],
    metric: str,
    beta: float,
    *,
    plain: bool = False,
    evidence: bool = False,
    **gold: Any,
) -> "Sample":
    from emendo.combine.considering import Considering
    from emendo.combine.sample import Sample
    from emendo.corpus import load_gold, load_hypotheses
    from emendo.metrics.ceiling import note_ceiling

    loaded = load_gold(**gold)
    open_spec = opener()
    outputs = load_hypotheses(
        hypotheses,
        loaded.sources,
        open_system=(lambda spec: Considering(open_spec(spec))) if evidence else open_spec,
    )
    sample = Sample.of(outputs, loaded, plain=plain, evidence=evidence)
    note_ceiling(loaded, metric, beta=beta)
    return sample


def _as_named(judge: str | None) -> list[str]:
    """The judge as a system is given, so that its files are kept from being overwritten too."""
    return [] if judge is None else [f"judge={judge}"]


def _at(threshold: float | None, combination: "Combination") -> "Combination":
    return combination if threshold is None else combination.with_threshold(threshold)


def _write(rows: Iterable[tuple[Tokens, Sequence[Proposal]]], out: Path | None) -> None:
    from zipfile import ZIP_DEFLATED, ZipFile

    from emendo import edits
    from emendo.corpus import write_m2
    from emendo.files import atomic_write

    chosen = ((source, tuple(proposal.edit for proposal in row)) for source, row in rows)
    lines = (" ".join(apply_edits(*row)) + "\n" for row in chosen)
    if out and out.suffix.lower() == ".m2":
        write_m2(out, (edits.Annotated(source, {0: own}) for source, own in chosen))
    elif out and out.suffix.lower() == ".zip":
        with (
            atomic_write(out) as file,
            ZipFile(file, "w", ZIP_DEFLATED) as archive,
            archive.open(f"{out.stem}.txt", "w") as text,  # one text file, in no folder
        ):
            text.writelines(line.encode() for line in lines)
    else:
        write_output(lines, out)


def _print(*blocks: str) -> None:
    write_output(["\n\n".join(blocks), "\n"], None)
