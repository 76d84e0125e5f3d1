"""What each way in may import. Every library named here costs a tenth of a second or more."""

import subprocess
import sys

import pytest

MODELS = {"ctranslate2", "huggingface_hub", "tokenizers", "torch", "transformers"}
PARSER = {"errant", "lemminflect", "spacy", "thinc"}
OTHERS = {"dask", "fastapi", "httpx", "lightgbm", "pyarrow", "py3langid", "scipy"}


def imported_by(code, stdin=""):
    script = f"import atexit, sys\natexit.register(lambda: print(*sys.modules, file=sys.stderr))\n{code}"
    run = subprocess.run([sys.executable, "-c", script], input=stdin, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return {name.partition(".")[0] for name in run.stderr.split()}


def command(*arguments):
    return f"from emendo.cli import main; main({arguments!r})"


@pytest.mark.parametrize("code", ["import emendo", command("--help"), command("correct", "--help")])
def test_help_and_import_load_no_model_or_numeric_library(code):
    assert imported_by(code) & {"numpy", "rapidfuzz", "safetensors", *MODELS, *PARSER, *OTHERS} == set()


@pytest.mark.parametrize("option", ["--format=text", "--format=diff", "--tokenized"])
def test_output_without_types_loads_no_parser(option):
    code = command("correct", "--isolated", "--system=speller", option)
    assert imported_by(code, "The kettel is hot .\n") & {*MODELS, *PARSER, *OTHERS} == set()
