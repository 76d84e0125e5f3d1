"""`emendo annotate`: ERRANT's edits and types for parallel text."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from emendo.cli.inputs import HypothesesArgument, open_hypotheses, write_output

app = typer.Typer()


@app.command()
def annotate(
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="Source sentences, one a line, or M2.")],
    hypotheses: HypothesesArgument,
    out: Annotated[
        Path | None, typer.Option("-o", "--out", help="Write here, not to standard output.")
    ] = None,
    threads: Annotated[
        int | None, typer.Option(min=1, help="The most cores to use.", show_default="all")
    ] = None,
) -> None:
    """Write the typed edits from SOURCE to each HYP as M2, as annotators 0, 1 and so on."""
    from emendo import progress
    from emendo.annotation import iter_annotated
    from emendo.corpus import format_m2, read_tokenized
    from emendo.corpus.hypotheses import split_name

    if not out and sys.stdout.isatty():
        progress.enable(False)  # a bar would be drawn over the results
    if all(Path(item).exists() and not item.lower().endswith(".m2") for item in hypotheses):
        sentences = iter_annotated(source, *hypotheses, threads=threads)  # text files, which stream
    else:
        sources = read_tokenized(source)
        loaded = open_hypotheses(hypotheses, sources, threads=threads)
        sentences = iter_annotated(sources, *(each.targets for each in loaded), threads=threads)
    inputs = [source, *(Path(split_name(item)[1]) for item in hypotheses)]
    write_output(map(format_m2, sentences), out, inputs=inputs)
