"""`emendo train`: one module for each kind of system."""

import typer

from emendo.cli.train import mlm, rnn, smt, speller, tagger, transformer

app = typer.Typer(name="train", help="Train a system on your own data.", no_args_is_help=True)
for kind in (speller, mlm, tagger, rnn, smt, transformer):
    app.add_typer(kind.app)
