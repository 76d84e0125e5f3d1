"""The `emendo` command. Each module named in `COMMANDS` holds a Typer `app` and imports its work late."""

import atexit
import gc
import logging
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

import emendo
from emendo import progress
from emendo.errors import EmendoError

COMMANDS = (
    "correct",
    "check",
    "annotate",
    "convert",
    "score",
    "combine",
    "synth",
    "train",
    "models",
    "serve",
    "batch",
)
_EXTRAS = {"torch": "train", "transformers": "train", "fastapi": "serve", "uvicorn": "serve"}  # by module
_EXTRAS["snowballstemmer"] = "train"
_EXTRAS |= dict.fromkeys(("dask", "distributed", "psutil", "pyarrow"), "batch")


def main(arguments: Sequence[str] | None = None) -> None:
    """Run one command and exit: 2 with a one-line message when the user can put something right."""
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    notes = logging.StreamHandler(sys.stderr)
    logger = logging.getLogger("emendo")
    logger.addHandler(notes)
    logger.setLevel(logging.INFO)
    progress.enable()
    atexit.register(gc.freeze)  # or Python spends tenths of a second collecting what the exit frees anyway
    _exit_cleanly_on_signals()
    try:
        _app(arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS)(
            arguments, prog_name="emendo"
        )
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again at exit
        sys.exit(1)
    except (EmendoError, OSError) as error:
        message = str(error)
        if isinstance(error, OSError) and error.filename:
            message = f"{error.filename}: {error.strerror}"
        print(f"emendo: {message}", file=sys.stderr)
        sys.exit(2)
    except ModuleNotFoundError as error:
        if error.name not in _EXTRAS:
            raise
        print(
            f"emendo: this needs {error.name}: install Emendo with its `{_EXTRAS[error.name]}` extra",
            file=sys.stderr,
        )
        sys.exit(2)
    finally:
        logger.removeHandler(notes)


def _exit_cleanly_on_signals() -> None:
    """Let `kill` and a closed terminal unwind as Ctrl-C does, so that no child or half-written file stays."""
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))


def _app(commands: Sequence[str]) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_options)
    for command in commands:
        app.add_typer(import_module(f"emendo.cli.{command}").app)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"emendo {emendo.__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Correct English text, combine correctors and score them."""
