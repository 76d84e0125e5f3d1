"""`emendo annotate`: ERRANT's edits and types for parallel text."""

from pathlib import Path
from typing import Annotated

import typer

from emendo.cli.inputs import HypothesesArgument, OutOption, check_output, opener, write_output

app = typer.Typer()


@app.command()
def annotate(
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="Source sentences, one a line, or M2.")],
    hypotheses: HypothesesArgument,
    out: OutOption = None,
    threads: Annotated[
        int | None, typer.Option(min=1, help="The most cores to use.", show_default="all")
    ] = None,
) -> None:
    """Write the typed edits from SOURCE to each HYP as M2, as annotators 0, 1 and so on."""
    from emendo.annotation import iter_annotated
    from emendo.corpus import format_m2

    check_output(out, hypotheses, source)
    sentences = iter_annotated(source, *hypotheses, threads=threads, open_system=opener(threads))
    write_output(map(format_m2, sentences), out)
