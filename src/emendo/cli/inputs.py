"""The GOLD and HYP arguments that commands share, and writing a result without harm to them."""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from emendo.edits import Tokens
from emendo.errors import InputError
from emendo.files import atomic_write

if TYPE_CHECKING:
    from emendo.corpus import Gold, Hypothesis
    from emendo.systems.base import System

_PANEL = "Gold"

HypothesesArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="HYP...",
        help="Outputs, as text or M2: FILE, NAME=FILE or FILE.csv#COLUMN. NAME=SPEC runs a system instead.",
        show_default=False,
    ),
]
GoldOption = Annotated[
    Path | None, typer.Option("--gold", help="Gold edits, as M2 or BEA JSON.", rich_help_panel=_PANEL)
]
SourceOption = Annotated[
    Path | None, typer.Option("--source", help="Source sentences, one a line.", rich_help_panel=_PANEL)
]
RefsOption = Annotated[
    list[Path] | None,
    typer.Option("--ref", help="A reference for --source. Repeat for more.", rich_help_panel=_PANEL),
]
PairsOption = Annotated[
    Path | None,
    typer.Option("--pairs", help="Before-and-after texts, as CSV, TSV or JSONL.", rich_help_panel=_PANEL),
]
ColumnsOption = Annotated[
    str | None,
    typer.Option("--columns", metavar="BEFORE,AFTER", help="The columns of --pairs.", rich_help_panel=_PANEL),
]


def open_gold(
    *,
    gold: Path | None,
    source: Path | None,
    refs: Sequence[Path] | None,
    pairs: Path | None,
    columns: str | None,
) -> "Gold":
    """The gold that the options name."""
    from emendo.corpus import load_gold

    return load_gold(gold, source=source, refs=refs, pairs=pairs, columns=columns)


def open_hypotheses(
    items: Sequence[str], sources: Sequence[Tokens], *, threads: int | None = None
) -> "list[Hypothesis]":
    """The outputs that the arguments name, running any system among them on `sources`."""
    from emendo.corpus import load_hypotheses

    def opener(spec: str) -> "System":
        from emendo.systems.specs import open_system

        return open_system(spec, threads=threads)

    return load_hypotheses(items, sources, open_system=opener)


def refuse_input_as_output(out: Path | None, inputs: Sequence[Path]) -> None:
    """Stop a command whose result would replace a file that it reads."""
    if out and out.is_file() and any(os.path.isfile(path) and out.samefile(path) for path in inputs):  # noqa: PTH113
        raise InputError("is also an input; write to another file", out)


def write_output(pieces: Iterable[str], out: Path | None, *, inputs: Sequence[Path]) -> None:
    """Write UTF-8 to `out`, which must not be one of `inputs`, or else to standard output."""
    refuse_input_as_output(out, inputs)
    with atomic_write(out) if out else nullcontext(sys.stdout.buffer) as file:
        for piece in pieces:
            file.write(piece.encode())
        file.flush()
