"""The measures of `correct_accuracy.py` on fluent writers' text."""

from collections.abc import Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from runner import Row, Runner

import emendo
from emendo import documents
from emendo.corpus import load_gold
from emendo.corrector.draft import Draft
from emendo.edits import apply_edits, diff
from emendo.text import tokenize

_BETWEEN = "\n\n"


def git(run: Runner, data: Path) -> list[Row]:
    path = data / "slips/git-typos.test.tsv"
    (score,) = emendo.score(corrected_pairs(run, "git", path), pairs=path)
    rows = [("git-typos.test, F0.5", score.score), ("precision", score.precision), ("recall", score.recall)]
    if not run.is_peer:
        rows.append(("recall with suggestions and alternatives", offered(_corrected(run, "git", path), path)))
    return rows


def web(run: Runner, data: Path) -> list[Row]:
    path = data / "slips/web-typos.test.tsv"
    return [("web-typos.test, recall", emendo.score(corrected_pairs(run, "web", path), pairs=path)[0].recall)]


def gmeg(run: Runner, data: Path) -> list[Row]:
    source, refs = data / "gmeg/wiki-dev.src", sorted((data / "gmeg").glob("wiki-dev.ref?"))
    return [
        ("GMEG wiki dev, F0.5", emendo.score(run.lines("gmeg", source), source=source, refs=refs)[0].score)
    ]


def httpx(run: Runner, data: Path) -> list[Row]:
    """Whether a correction is wrong takes a reader, so each is printed."""
    corrections, suggestions, words = [], 0, 0
    for path in sorted((data / "docs/httpx").rglob("*.md")):
        text = path.read_text(encoding="utf-8")
        result = run.correct(f"httpx.{path.parent.name}.{path.stem}", text, "markdown")
        words += Draft(documents.parse(text, "markdown")).count_words()
        suggestions += len(result["suggestions"])
        for each in result["corrections"]:
            corrections.append(each)
            before, after = text[max(each["start"] - 60, 0) : each["start"]], text[each["end"] :][:60]
            print(" ".join(f"{before}[{each['original']} → {each['replacement']}]{after}".split()))
    commas = sum(each["replacement"].count(",") > each["original"].count(",") for each in corrections)
    return [
        ("docs/httpx, corrections", len(corrections)),
        ("of which add a comma", commas),
        ("suggestions per 10,000 words", 10_000 * suggestions / words),
    ]


def offered(result: dict[str, Any], path: Path) -> float:
    """The percentage of gold edits that some finding makes, by its replacement or by an alternative."""
    found, start = [], 0
    rows = groupby(load_gold(pairs=path).sentences, key=lambda sentence: sentence.document)
    for text, (_, row) in zip(result["text"].split(_BETWEEN), rows, strict=True):
        sentences, tokens = list(row), tokenize(text)
        made = {
            edit for variant in _variants(result, start, text) for edit in diff(tokens, tokenize(variant))
        }
        source = tuple(chain.from_iterable(sentence.source for sentence in sentences))
        for sentence in sentences:
            for edit in sentence.annotations[0]:
                parts = (apply_edits(each.source, [edit] * (each is sentence)) for each in sentences)
                found.append(made.issuperset(diff(source, tuple(chain.from_iterable(parts)))))
        start += len(text) + len(_BETWEEN)
    return 100 * sum(found) / len(found)


def judged_fixes(run: Runner, data: Path) -> Iterator[tuple[float, bool]]:
    """Each correction's confidence in `git-typos.test`, and whether the author's own fix made it too."""
    path, start = data / "slips/git-typos.test.tsv", 0
    corrections = _corrected(run, "git", path)["corrections"]
    for row in path.read_text(encoding="utf-8").rstrip("\n").split("\n")[1:]:
        before, after = row.split("\t")[:2]
        fixes = set(diff(tokenize(before), tokenize(after)))
        for each in corrections:
            if start <= each["start"] <= start + len(before):
                made = before[: each["start"] - start] + each["replacement"] + before[each["end"] - start :]
                yield each["confidence"], fixes.issuperset(diff(tokenize(before), tokenize(made)))
        start += len(before) + len(_BETWEEN)


def _variants(result: dict[str, Any], start: int, text: str) -> Iterator[str]:
    for each in result["corrections"] + result["suggestions"]:
        if start <= each["start"] <= start + len(text):
            for words in (each["replacement"], *each["alternatives"]):
                if words is not None:
                    yield text[: each["start"] - start] + words + text[each["end"] - start :]


def _corrected(run: Runner, corpus: str, path: Path) -> dict[str, Any]:
    rows = path.read_text(encoding="utf-8").rstrip("\n").split("\n")[1:]
    return run.correct(corpus, _BETWEEN.join(row.split("\t")[0] for row in rows))


def corrected_pairs(run: Runner, corpus: str, path: Path) -> list[str]:
    if run.is_peer:
        return run.as_peer(corpus, load_gold(pairs=path).sources)
    return _corrected(run, corpus, path)["corrected"].split(_BETWEEN)
