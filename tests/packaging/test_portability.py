"""What macOS and Windows do otherwise than Linux: they spawn workers, and Windows has legacy code pages."""

import json
import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

import emendo
from emendo.errors import InputError

EXAMPLE = Path(__file__).parents[2] / "examples" / "combine" / "dev"
TEXT = "The café in 東京 has a kettel → “hot”.\r\n"
NAME = "règles-规则"

# Runs each command in one process, whose streams and locale are as the environment makes them.
DRIVER = """
import json, sys
from emendo.cli import main
for arguments in json.loads(sys.argv[1]):
    try:
        main(arguments)
    except SystemExit as exit:
        sys.stdout.flush()
        sys.stdout.buffer.write(b"\\0%d\\0" % (exit.code or 0))
"""


def test_results_and_errors_come_back_from_a_spawned_worker():
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        corrected = pool.submit(emendo.correct, TEXT, system="speller")
        scored = pool.submit(emendo.score, EXAMPLE / "rules.txt", EXAMPLE / "gold.m2", metrics="gleu")
        refused = pool.submit(emendo.score, "missing.txt", EXAMPLE / "gold.m2")
        assert corrected.result().to_dict() == emendo.correct(TEXT, system="speller").to_dict()
        assert corrected.result().corrected == TEXT.replace("kettel", "kettle")
        assert scored.result() == emendo.score(EXAMPLE / "rules.txt", EXAMPLE / "gold.m2", metrics="gleu")
        with pytest.raises(InputError, match=r"missing\.txt"):
            refused.result()


@pytest.fixture(scope="module")
def legacy(tmp_path_factory):
    """Each command's exit status and output where the streams are cp1252 and no file may take the default."""
    folder = tmp_path_factory.mktemp("legacy")
    (folder / f"{NAME}.txt").write_bytes((EXAMPLE / "rules.txt").read_bytes())
    (folder / "東京.md").write_bytes(TEXT.encode())
    (folder / "pairs.csv").write_bytes("before,after\n東京 are big.,東京 is big.\n".encode())
    (folder / "words.txt").write_bytes("café -> kavárna\n".encode())
    speller, gold = ["--isolated", "--system", "speller"], ["--gold", str(EXAMPLE / "gold.m2")]
    outputs = [f"{NAME}.txt", str(EXAMPLE / "neural.txt")]
    commands = {
        "help": ["--help"],
        "models": ["models"],
        "stdin": ["correct", *speller],
        "diff": ["correct", "東京.md", "--format", "diff", *speller],
        "words": ["correct", "東京.md", "--words", "words.txt", *speller],
        "check": ["check", "東京.md", *speller],
        "convert": ["convert", "pairs.csv"],
        "score": ["score", *outputs, *gold, "--metric", "gleu"],
        "fit": ["combine", "fit", *outputs, *gold, "--method", "vote", "-o", "vote.json"],
        "apply": ["combine", "apply", "vote.json", *outputs, "--source", str(EXAMPLE / "source.txt")],
        "missing": ["correct", "大阪.md", *speller],
    }
    strict = ["-X", "warn_default_encoding", "-W", "always::EncodingWarning"]
    run = subprocess.run(
        [sys.executable, *strict, "-c", DRIVER, json.dumps(list(commands.values()))],
        input=TEXT.encode(),
        capture_output=True,
        cwd=folder,
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        check=True,
    )
    parts = run.stdout.split(b"\0")
    return dict(zip(commands, zip(map(int, parts[1::2]), parts[:-1:2], strict=True), strict=True)), run.stderr


@pytest.mark.parametrize(
    ("command", "status", "output"),
    [
        ("help", 0, "correct"),
        ("models", 0, "speller"),
        ("stdin", 0, TEXT.replace("kettel", "kettle")),
        ("diff", 0, "+++ 東京.md"),
        ("words", 0, "The kavárna in 東京"),
        ("check", 1, "東京.md:1:22:"),
        ("convert", 0, "東京 is big ."),
        ("score", 0, NAME),
        ("fit", 0, NAME),
        ("apply", 0, " .\n"),
        ("missing", 2, ""),
    ],
)
def test_output_is_utf8_whatever_the_console(legacy, command, status, output):
    results, _ = legacy
    assert results[command][0] == status
    assert output.encode() in results[command][1]


def test_no_file_is_opened_in_the_locales_encoding(legacy):
    _, errors = legacy
    package = os.fsencode(Path(emendo.__file__).parent)
    assert not [
        line for line in errors.splitlines() if b"EncodingWarning" in line and line.startswith(package)
    ]
    assert b"Traceback" not in errors
