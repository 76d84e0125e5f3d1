"""The accuracy of `emendo correct` on the reporting sets, and how well its confidence is calibrated."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import Any

from fluent_sets import corrected_pairs, git, gmeg, httpx, judged_fixes, web
from harness import argument_parser, print_table
from raw_text import essays
from reliability import bins, plot
from runner import Row, Runner

import emendo
from emendo.corpus import corrected, read_m2
from emendo.corpus.pairs import split_like
from emendo.edits import Annotated, apply_edits, diff
from emendo.text import tokenize


def bea(run: Runner, data: Path) -> list[Row]:
    path = data / "wi-locness/dev.m2"
    lines = run.lines("bea", path)
    (score,) = emendo.score(lines, path, by="type")
    return [
        ("BEA dev, ERRANT F0.5", score.score),
        ("precision", score.precision),
        ("recall", score.recall),
        ("R:SPELL F0.5", score.by_type["R:SPELL"]["score"]),
        ("error-free BEA dev sentences changed, %", changed(lines, read_m2(path))),
    ]


def cweb(run: Runner, data: Path) -> list[Row]:
    path = data / "cweb/G.dev.m2"
    return [("error-free CWEB-G dev sentences changed, %", changed(run.lines("cweb", path), read_m2(path)))]


def conll(run: Runner, data: Path) -> list[Row]:
    path = data / "conll14/test.m2"
    (score,) = emendo.score(run.lines("conll", path), path, metrics="maxmatch")
    return [("CoNLL-2014, MaxMatch F0.5", score.score)]


def jfleg(run: Runner, data: Path) -> list[Row]:
    source, refs = data / "jfleg/dev.src", sorted((data / "jfleg").glob("dev.ref?"))
    (score,) = emendo.score(run.lines("jfleg", source), source=source, refs=refs, metrics="gleu")
    return [("JFLEG dev, GLEU", score.score)]


def raw(run: Runner, data: Path) -> list[Row]:
    """The essays as they were typed. The result is cut at the corpus's sentence ends to be scored."""
    path, between = data / "wi-locness/dev.m2", "\n\n=====\n\n"
    found = list(essays([data / f"wi-locness/json/{level}.dev.json" for level in "ABCN"], read_m2(path)))
    texts = run.correct("raw", between.join(text for text, _ in found))["corrected"].split(between)
    lines = [
        " ".join(tokens)
        for text, (_, sentences) in zip(texts, found, strict=True)
        for tokens in split_like(text, [sentence.source for sentence in sentences])
    ]
    return [("BEA dev as raw essays, ERRANT F0.5", emendo.score(lines, path)[0].score)]


def to_read(run: Runner, data: Path) -> list[Row]:
    """Of 300 changed sentences in each of two sets, print those with an edit that the gold lacks."""
    pairs, essays = data / "slips/git-typos.test.tsv", data / "wi-locness/dev.m2"
    rows = [line.split("\t")[:2] for line in pairs.read_text(encoding="utf-8").splitlines()[1:]]
    sets = {
        "git-typos.test": zip(
            [map(tokenize, row) for row in rows], corrected_pairs(run, "git", pairs), strict=True
        ),
        "BEA dev": zip(
            [(each.source, corrected(each, 0)) for each in read_m2(essays)],
            run.lines("bea", essays),
            strict=True,
        ),
    }
    counts = []
    for name, outputs in sets.items():
        split = str.split if name == "BEA dev" else tokenize
        versions = [(source, right, tuple(split(line))) for (source, right), line in outputs]
        sample = Random(0).sample([each for each in versions if tuple(each[0]) != each[2]], 300)
        unmatched = [
            (source, made)
            for source, right, made in sample
            if not {*diff(source, made)} <= {*diff(source, right)}
        ]
        for source, made in unmatched:
            marked = (
                replace(each, replacement=("[", *source[each.start : each.end], "→", *each.replacement, "]"))
                for each in diff(source, made)
            )
            print(" ".join(apply_edits(source, marked)))
        counts.append((f"{name}, sentences to read", len(unmatched)))
    return counts


def changed(lines: Sequence[str], gold: Sequence[Annotated]) -> float:
    """The percentage changed of the sentences in which no annotator found an error."""
    clean = [
        tuple(line.split()) != sentence.source
        for line, sentence in zip(lines, gold, strict=True)
        if not any(sentence.annotations.values())
    ]
    return 100 * sum(clean) / len(clean)


def judged(result: dict[str, Any], gold: Sequence[Annotated]) -> list[tuple[float, bool]]:
    """Each correction's confidence, and whether it changes its sentence exactly as one gold edit does."""
    text = result["text"]
    starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))
    verdicts = []
    for correction in result["corrections"]:
        line = bisect_right(starts, correction["start"]) - 1
        before, after = text[starts[line] : correction["start"]], text[correction["end"] : starts[line + 1]]
        sentence = gold[line]
        right = {apply_edits(sentence.source, [edit]) for edit in sentence.annotations[0]}
        made = tuple((before + correction["replacement"] + after).split())
        verdicts.append((correction["confidence"], made in right))
    return verdicts


CORPORA = {
    measure.__name__: measure for measure in (git, web, gmeg, httpx, bea, cweb, conll, jfleg, raw, to_read)
}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--system", default="default", help="any spec, such as open or languagetool:URL")
    parser.add_argument("--only", nargs="+", choices=CORPORA, default=list(CORPORA))
    parser.add_argument("--outputs", type=Path, required=True, help="where outputs are kept and reused")
    parser.add_argument("--plot", type=Path, help="write the reliability curve on BEA dev to this SVG file")
    options = parser.parse_args()
    options.outputs.mkdir(parents=True, exist_ok=True)
    run = Runner(options.system, options.outputs)
    print_table(
        ("", options.system), [row for name in options.only for row in CORPORA[name](run, options.data)]
    )
    if options.plot:
        path = options.data / "wi-locness/dev.m2"
        curve = bins(judged(run.tokenized("bea", path), read_m2(path)))
        for name, rows in (("git-typos.test", bins(judged_fixes(run, options.data))), ("BEA dev", curve)):
            print_table((f"{name}: mean confidence, %", "right, %", "corrections"), rows)
        options.plot.write_text(plot(curve), encoding="utf-8")


if __name__ == "__main__":
    main()
