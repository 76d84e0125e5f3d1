"""`emendo synth`."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from emendo.errors import InputError

app = typer.Typer()


@app.command()
def synth(
    clean: Annotated[
        list[Path],
        typer.Argument(
            metavar="CLEAN...",
            help="Correct text: documents, which may be gzipped, or M2 files for their corrected sentences.",
            show_default=False,
        ),
    ],
    n: Annotated[int, typer.Option("-n", min=1, help="How many sentences to make.", show_default=False)],
    like: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE",
            help="Imitate the errors of this M2 or other training file. Repeat for more. "
            "Without it, errors are made by rule.",
            show_default=False,
        ),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="The same seed and files give the same output.")] = 0,
    tokenized: Annotated[
        bool, typer.Option("--tokenized", help="CLEAN has one tokenised sentence a line.")
    ] = False,
    max_tokens: Annotated[int, typer.Option(min=1, help="Leave out longer sentences.")] = 100,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", "-o", help="The M2 file to write, instead of standard output.", show_default=False
        ),
    ] = None,
) -> None:
    """Put errors into clean text, and write it as M2 with the edits that undo them."""
    from emendo.corpus import format_m2, read_training
    from emendo.files import atomic_write
    from emendo.progress import progress
    from emendo.training.synth import read_clean, synthesize

    for path in clean:
        path.stat()  # a wrong name is reported before any work is done
    inputs = [*clean, *(Path(part) for item in like or () for part in (item, *item.split(",")))]
    if out and out.is_file() and any(path.is_file() and path.samefile(out) for path in inputs):
        raise InputError("is an input too; give -o another name", out)

    sentences = synthesize(
        (sentence for path in clean for sentence in read_clean(path, tokenized=tokenized)),
        n,
        like=(sentence for path in like for sentence in read_training(path)) if like else None,
        seed=seed,
        max_tokens=max_tokens,
    )
    with (
        atomic_write(out) if out else nullcontext(sys.stdout.buffer) as file,
        progress("Making errors", n) as advance,
    ):
        for sentence in sentences:
            file.write(format_m2(sentence).encode())
            advance()
