"""The options that mean the same in every neural trainer."""

from pathlib import Path
from typing import Annotated

import typer

from emendo.cli.train.folder import check_folder

Train = Annotated[
    list[str],
    typer.Option(
        "--train",
        metavar="FILE",
        help="M2, pairs, BEA JSON or SRC,REF; repeatable. Add :stage=N to order files, :times=X to "
        "upsample one, :clean=P to keep only that share of its error-free sentences.",
    ),
]
Output = Annotated[
    Path,
    typer.Option(
        "--output", "-o", metavar="DIR", help="A stopped run resumes from here.", callback=check_folder
    ),
]
Dev = Annotated[str | None, typer.Option("--dev", metavar="FILE", help="Default: a slice of the last stage.")]
Minutes = Annotated[
    float | None, typer.Option("--minutes", min=0, help="Skip batches evenly to finish in time.")
]
Seed = Annotated[int, typer.Option("--seed", help="The same seed and files give the same model.")]
Device = Annotated[
    str | None, typer.Option("--device", help="cpu or cuda. Default: cuda where there is one.")
]
