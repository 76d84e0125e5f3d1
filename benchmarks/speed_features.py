"""Every feature that speed.py times, by each way that reaches it, and the peers."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import speed_ways as ways
from harness import Timing, errant_compare, errant_parallel, timed
from speed_samples import ESSAY, Sample
from speed_ways import Call, Request, Timer

import emendo
from emendo.checking.warming import warm_up
from emendo.documents.kinds import KINDS
from emendo.metrics.settings import METRICS

COMMAND, PYTHON, HTTP, EDITOR = "command", "Python", "HTTP", "language server"
PARTS = ("correcting", "documents", "research")
SIZES = ("sentence", "essay", "corpus")

_ALSO_IN_PROCESS = ("markdown", "docx")  # the other kinds take the same way as Markdown
_DOCX = "vnd.openxmlformats-officedocument.wordprocessingml.document"


@dataclass(frozen=True)
class Feature:
    name: str
    way: str
    open: Callable[[], AbstractContextManager[Timer]] | None  # None for a peer that is not at hand
    peers: Sequence[str] = ()  # by key; at each size, the first that has a figure counts
    sizes: Sequence[str] = SIZES
    warm_up: int = 0  # sentences

    @property
    def key(self) -> str:
        return f"{self.name}, {self.way}"


def features(part: str, systems: Sequence[str], combination: Callable[[], Path]) -> Iterator[Feature]:
    """Emendo's own. `combination` gives a fitted one's file."""
    if part == "correcting":
        for system in systems:
            yield from _correcting(system)
    elif part == "documents":
        yield from _reading()
    else:
        yield from _researching(combination)


def peers(part: str, languagetool: str | None, gleu: Path | None) -> Iterator[Feature]:
    if part == "correcting":
        cold = partial(ways.cold_languagetool, languagetool) if languagetool else None
        yield Feature("LanguageTool from cold", COMMAND, cold, sizes=SIZES[:2])
        warm = partial(ways.languagetool, languagetool) if languagetool else None
        yield Feature("LanguageTool", HTTP, warm, warm_up=5000)  # until then, its JIT compiler is busy
    elif part == "research":
        yield Feature("errant_parallel", COMMAND, partial(nullcontext, _errant_parallel))
        yield _python("errant.annotate", _errant_annotations)
        yield Feature("errant_parallel and errant_compare", COMMAND, partial(nullcontext, _errant_compare))
        yield Feature("gleu", COMMAND, partial(nullcontext, partial(_gleu, gleu)) if gleu else None)


def _correcting(system: str) -> Iterator[Feature]:
    """Only `correct` gives no reasons."""
    warm = ("LanguageTool, HTTP",)
    cold = ("LanguageTool from cold, command", *warm)
    name = f"correct with {system}"
    yield _command(name, lambda s: ["correct", *_choices(system), *s.documents("text")], cold)
    yield _python(name, partial(_corrections, system, "text", False), warm)
    name = f"check with {system}"
    yield Feature(
        name, COMMAND, partial(ways.command, partial(_check, system, "--no-cache"), success=(0, 1)), cold
    )
    again = partial(ways.repeated_command, partial(_check, system, "--format=text"), success=(0, 1))
    yield Feature(f"{name}, cached", COMMAND, again, cold)
    yield _python(name, partial(_corrections, system, "text", True), warm)
    yield _http(name, system, ways.checks, warm)
    yield Feature(name, EDITOR, partial(ways.editor, _choices(system)), warm, warm_up=ESSAY)


def _reading() -> Iterator[Feature]:
    """With the lightest system, so that the document's own cost shows."""
    for kind in (kind for kind in KINDS if kind != "text"):
        name = f"correct {kind} with speller"
        yield _command(name, partial(_correct_files, kind))
        if kind in _ALSO_IN_PROCESS:
            yield _python(name, partial(_corrections, "speller", kind, False))
            yield _http(name, "speller", partial(_posts, kind))
    yield Feature("check --html with speller", COMMAND, partial(ways.command, _report, success=(0, 1)))
    yield _command("words", lambda s: ["words", "--isolated", *s.documents("markdown")])
    yield _command("batch with speller", _batch)


def _researching(combination: Callable[[], Path]) -> Iterator[Feature]:
    yield _command(
        "annotate",
        lambda s: ["annotate", s.source(), s.output(), "--threads=1"],
        ["errant_parallel, command"],
    )
    yield _python("annotate", _annotations, ["errant.annotate, Python"])
    scorers = {"errant": ["errant_parallel and errant_compare, command"], "gleu": ["gleu, command"]}
    for metric in METRICS:
        yield _command(
            f"score {metric}",
            lambda s, metric=metric: ["score", s.output(), *_basis(metric, s), "--metric", metric],
            scorers.get(metric, ()),
        )
        yield _python(f"score {metric}", partial(_scores, metric))

    def combining(
        verb: str, arguments: Callable[[Sample], list[object]], sizes: Sequence[str] = SIZES
    ) -> Feature:
        command = partial(ways.command, lambda s: ["combine", verb, *arguments(s)])
        return Feature(f"combine {verb}", COMMAND, command, sizes=sizes)

    yield combining("fit", lambda s: [*s.outputs(), "--gold", s.gold(), "-o", s.out], SIZES[1:])
    yield Feature("combine fit", PYTHON, partial(ways.python, _fitting), sizes=SIZES[1:], warm_up=ESSAY)
    yield combining("apply", lambda s: [combination(), *s.outputs(), "--source", s.source()])
    yield Feature(
        "combine apply", PYTHON, lambda: ways.python(partial(_applying, combination())), warm_up=ESSAY
    )
    yield combining("vote", lambda s: [*s.outputs(), "--source", s.source()])
    yield combining("compare", lambda s: [*s.outputs(), "--gold", s.gold()], SIZES[1:])
    yield _command("synth", lambda s: ["synth", s.reference(), "--tokenized", "-n", len(s.rows), "-o", s.out])
    yield _command("convert", lambda s: ["convert", s.gold()])


def _command(
    name: str, arguments: Callable[[Sample], Sequence[object]], peers: Sequence[str] = ()
) -> Feature:
    return Feature(name, COMMAND, partial(ways.command, arguments), peers)


def _python(name: str, prepare: Callable[[Sample], Call], peers: Sequence[str] = ()) -> Feature:
    return Feature(name, PYTHON, partial(ways.python, prepare), peers, warm_up=ESSAY)


def _http(
    name: str, system: str, requests: Callable[[Sample], list[Request]], peers: Sequence[str] = ()
) -> Feature:
    return Feature(name, HTTP, partial(ways.http, system, requests), peers, warm_up=ESSAY)


def _choices(system: str) -> list[str]:
    return ["--isolated", "--threads=1", f"--system={system}"]


def _check(system: str, option: str, sample: Sample) -> list[object]:
    return ["check", *_choices(system), option, *sample.documents("text")]


def _correct_files(kind: str, sample: Sample) -> list[object]:
    return [
        "correct",
        *_choices("speller"),
        f"--input-format={kind}",
        *sample.documents(kind),
        "-o",
        f"{sample.out}/",
    ]


def _report(sample: Sample) -> list[object]:
    essays = sample.documents("markdown", paragraphs=4)
    return [
        "check",
        *_choices("speller"),
        "--no-cache",
        "--html",
        sample.folder / "class.html",
        essays[0].parent,
    ]


def _basis(metric: str, sample: Sample) -> list[object]:
    return ["--source", sample.source()] if metric == "quality" else ["--gold", sample.gold()]


def _batch(sample: Sample) -> list[object]:
    return ["batch", "--workers=1", *_choices("speller"), sample.records(), sample.folder / "out.jsonl"]


def _posts(kind: str, sample: Sample) -> list[Request]:
    paths = sample.documents(kind, paragraphs=100)
    if kind == "docx":
        return [("/api/docx", path.read_bytes(), _DOCX) for path in paths]
    bodies = ({"text": path.read_text(encoding="utf-8"), "input_format": kind} for path in paths)
    return [("/api/correct", json.dumps(body).encode(), "json") for body in bodies]


@cache
def _corrector(system: str) -> "emendo.Corrector":
    """Warmed as the servers are, or one sample would pay for the parser and the language identifier."""
    corrector = emendo.Corrector(system, threads=1)
    warm_up(corrector.system)
    return corrector


def _corrections(system: str, kind: str, reasons: bool, sample: Sample) -> Call:
    corrector, contents = _corrector(system), [path.read_bytes() for path in sample.documents(kind)]
    if kind == "docx":
        return lambda: [corrector.correct_docx(data) for data in contents]
    results = (corrector.correct(data.decode(), input_format=kind) for data in contents)
    return lambda: [result.to_dict() if reasons else result.corrected for result in results]


def _annotations(sample: Sample) -> Call:
    return partial(emendo.annotate, sample.source(), sample.output(), threads=1)


def _scores(metric: str, sample: Sample) -> Call:
    if metric == "quality":
        return partial(emendo.score, sample.output(), source=sample.source(), metrics=metric)
    return partial(emendo.score, sample.output(), sample.gold(), metrics=metric)


def _fitting(sample: Sample) -> Call:
    return partial(emendo.Combination.fit, sample.outputs(), sample.gold())


def _applying(combination: Path, sample: Sample) -> Call:
    return partial(emendo.Combination.load(combination).apply, sample.outputs(), sample.source())


def _errant_parallel(sample: Sample) -> Timing:
    return errant_parallel(sample.source(), [sample.output()], sample.out)


def _errant_compare(sample: Sample) -> Timing:
    return _errant_parallel(sample) + errant_compare(sample.out, sample.gold())


@cache
def _errant() -> object:
    from emendo.downloads.spacy_pipeline import spacy_model
    from emendo.imports import without_torch

    with without_torch():
        import errant
        import spacy

        return errant.load("en", spacy.load(spacy_model(), disable=["ner"]))


def _errant_annotations(sample: Sample) -> Call:
    annotator = _errant()
    pairs = [(" ".join(row.gold.source), " ".join(row.outputs[0])) for row in sample.rows]
    return lambda: [annotator.annotate(*map(annotator.parse, pair)) for pair in pairs if pair[0] != pair[1]]


def _gleu(command: Path, sample: Sample) -> Timing:
    return timed([command, "-f", "-s", sample.source(), "-r", sample.reference(), "-o", sample.output()])
