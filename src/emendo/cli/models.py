"""`emendo models`: what is installed, and downloading the rest."""

import logging
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from emendo.models.catalogue import Model

logger = logging.getLogger(__name__)

app = typer.Typer(name="models", invoke_without_command=True)


@app.callback()
def models(context: typer.Context) -> None:
    """List the models, with their size, terms and training corpora."""
    if context.invoked_subcommand:
        return
    from emendo.models import cache_dir
    from emendo.models.catalogue import catalogue, size_of

    listed = catalogue()
    for model in listed:
        typer.echo(f"{typer.style(model.name, bold=True)}  ({_state(model)})")
        facts = {
            "terms": model.terms,
            "trained on": "; ".join(model.corpora),
            "needs": ", ".join(model.needs),
        }
        for label, fact in facts.items():
            if fact:
                typer.echo(f"  {label + ':':12}{fact}")
    typer.echo(f"\nCache: {cache_dir()} ({_megabytes(size_of(cache_dir()))})")
    if not all(model.folder for model in listed):
        typer.echo("What is missing is downloaded on first use, or now by `emendo models download`.")


@app.command()
def download(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="Only what these models need.")
    ] = None,
) -> None:
    """Download and prepare everything now, so that Emendo works offline and with a read-only cache."""
    from emendo.models import cache_dir, catalogue
    from emendo.systems.specs import BUILT_IN, open_system

    catalogue.download(names or ())
    for name in BUILT_IN:
        if not names or name in names:
            with open_system(name, threads=1) as system:  # an encoder is converted when it is first used
                system.propose([("A", "mistaek", ".")])
    logger.info("The models are in %s", cache_dir())


def _state(model: "Model") -> str:
    state = "ships with Emendo" if model.shipped else "installed" if model.folder else "not downloaded"
    return f"{state}, {_megabytes(model.size)}" if model.size else state


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.{1 if size < 1e7 else 0}f} MB"
