"""Check `emendo score` against the official scorers' results, `errant_compare` and `gec-metrics`."""

import csv
import json
import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

from harness import argument_parser, bea_output, conll_output, print_table, timed

import emendo
from emendo.corpus import load_gold, load_hypotheses, write_m2
from emendo.edits import Annotated
from emendo.metrics.maxmatch import listed

Check = tuple[str, Sequence[bool]]

ERRANT_MODES = {
    "-cs": {},
    "-cse": {"mode": "typed-correction"},
    "-ds": {"mode": "span-detection"},
    "-dt": {"mode": "token-detection"},
    "-single": {"size": "single"},
    "-multi": {"size": "multi"},
    "-filt R:SPELL M:PUNCT": {"ignore": ["R:SPELL", "M:PUNCT"]},
    "-b 1": {"beta": 1},
}

# The package's own `__init__` imports PyTorch and more for its other metrics.
PEER_GREEN = """
import importlib.util, json, sys, types
folder = importlib.util.find_spec("gec_metrics").submodule_search_locations[0]
sys.modules["gecommon"] = types.SimpleNamespace(apply_edits=None)
sys.modules["peer"] = types.ModuleType("peer")
sys.modules["peer"].__path__ = [folder + "/metrics"]
from peer.green import GREEN
source, hypotheses, references = json.load(sys.stdin)
metric = GREEN()
print(json.dumps([100 * metric.score_corpus(source, each, references) for each in hypotheses]))
"""


def expected(data: Path, name: str) -> list[dict[str, str]]:
    with (data / "conll14/expected" / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def conll(data: Path, rows: Sequence[dict[str, str]], metric: str, **settings: object) -> dict:
    outputs = {row["system"]: conll_output(data, row["system"]) for row in rows}
    scores = emendo.score(outputs, data / "conll14/test.m2", metrics=metric, **settings)
    return {score.system: score for score in scores}


def maxmatch(data: Path) -> Iterator[Check]:
    def same(row: dict[str, str], ours: dict) -> bool:
        counts = ours["tp"], ours["tp"] + ours["fp"], ours["tp"] + ours["fn"]
        return counts == (int(row["correct"]), int(row["proposed"]), int(row["gold"]))

    totals, lines = expected(data, "maxmatch"), expected(data, "maxmatch-per-sentence")
    scores = conll(data, totals, "maxmatch", per_sentence=True)
    yield "MaxMatch, CoNLL-2014: total counts", [same(row, scores[row["system"]].as_dict()) for row in totals]
    with patch.object(listed, "MAX_ARCS", -1):
        dense = conll(data, totals, "maxmatch", per_sentence=True)
    for label, results in (("each line's counts and annotator", scores), ("by the dynamic program", dense)):
        pairs = [(row, results[row["system"]].sentences[int(row["line"]) - 1]) for row in lines]
        agree = [same(row, ours) and int(row["annotator"]) == ours["annotator"] for row, ours in pairs]
        yield f"MaxMatch, CoNLL-2014: {label}", agree


def gleu(data: Path) -> Iterator[Check]:
    rows = expected(data, "gleu")
    scores = conll(data, rows, "gleu")
    yield (
        "GLEU, CoNLL-2014: six digits",
        [f"{scores[row['system']].score / 100:.6f}" == row["GLEU"] for row in rows],
    )
    jfleg = data / "jfleg"
    official = {jfleg / "dev.src": "0.382146", jfleg / "dev.UEDIN-MS.txt": "0.560804"}
    ours = emendo.score(
        official.keys(), source=jfleg / "dev.src", refs=sorted(jfleg.glob("dev.ref?")), metrics="gleu"
    )
    yield (
        "GLEU, JFLEG dev: six digits",
        [f"{a.score / 100:.6f}" == b for a, b in zip(ours, official.values(), strict=True)],
    )


def i_measure(data: Path) -> Iterator[Check]:
    names = {"WAcc": "weighted_accuracy", "WAcc_base": "baseline_accuracy", "I": "score"}
    names |= {name: name.lower() for name in ("TP", "TN", "FP", "FN", "FPN")}
    for label, mix in (("unmixed", False), ("mixed", True)):
        rows = [row for row in expected(data, "i-measure") if (row["mixing"] == "yes") == mix]
        scores = conll(data, rows, "i-measure", mix=mix, skip_unmixable=mix)
        agree = [
            all(
                round(scores[row["system"]].correction[ours], 2) == float(row[theirs])
                for theirs, ours in names.items()
            )
            for row in rows
        ]
        yield f"I-measure, CoNLL-2014, {label}: five counts, WAcc, baseline and I", agree
    example = data / "scorer-examples/i-measure"
    ours = [
        emendo.score(f"{example}.hyp.txt", f"{example}.gold.xml", metrics="i-measure", mix=mix)
        for mix in (True, False)
    ]
    yield (
        "I-measure, its XML example",
        [round(a.score, 2) == b for [a], b in zip(ours, (73.33, -6.67), strict=True)],
    )


def errant(data: Path) -> Iterator[Check]:
    from emendo.annotation import hypothesis_edits

    compare = [
        sys.executable,
        "-c",
        "import runpy, sys; runpy.run_path(sys.argv.pop(1), run_name='__main__')",
    ]
    compare.append(str(Path(find_spec("errant").origin).parent / "commands/compare_m2.py"))  # without spaCy
    with tempfile.TemporaryDirectory() as folder:
        output, retyped = Path(folder, "output.m2"), Path(folder, "gold.m2")
        # CoNLL-2014's own types have no levels, so its two annotators' edits are extracted afresh.
        conll14 = load_gold(data / "conll14/test.m2")
        write_m2(retyped, load_gold(source=conll14.sources, refs=conll14.references).sentences)
        for label, path, text in (
            ("BEA dev, one annotator", data / "wi-locness/dev.m2", bea_output(data, "UEDIN-MS")),
            ("CoNLL-2014, two annotators", retyped, conll_output(data, "CAMB")),
        ):
            gold = load_gold(path)
            [lines] = hypothesis_edits(gold.sources, load_hypotheses(text, gold.sources))
            edits = (tuple(proposal.edit for proposal in line) for line in lines)
            write_m2(
                output,
                (Annotated(source, {0: each}) for source, each in zip(gold.sources, edits, strict=True)),
            )
            hypotheses, agree = load_hypotheses(output, gold.sources), []
            for flags, settings in ERRANT_MODES.items():
                for number, level in enumerate(("operation", "category", "type"), 1):
                    command = [*compare, "-hyp", output, "-ref", path, "-cat", number, *flags.split()]
                    printed = timed(command, env={"PYTHONUTF8": "1"}).output
                    rows = re.findall(r"^([A-Z:]*) *(\d+)\s+(\d+)\s+(\d+)\s", printed, re.MULTILINE)
                    [score] = emendo.score(hypotheses, gold, by=level, **settings)
                    table = {**score.by_type, "": score.as_dict()}
                    agree.append(
                        rows
                        == [(name, *(str(row[n]) for n in ("tp", "fp", "fn"))) for name, row in table.items()]
                    )
            yield f"ERRANT, {label}: 8 settings at 3 levels, overall and by type", agree


def green(data: Path, python: Path) -> Iterator[Check]:
    jfleg = data / "jfleg"
    for label, gold, outputs in (
        (
            "JFLEG dev",
            load_gold(source=jfleg / "dev.src", refs=sorted(jfleg.glob("dev.ref?"))),
            [jfleg / "dev.src", jfleg / "dev.UEDIN-MS.txt"],
        ),
        ("CoNLL-2014", load_gold(data / "conll14/test.m2"), sorted(data.glob("conll14/submissions/*.txt"))),
    ):
        hypotheses = load_hypotheses(outputs, gold.sources)
        texts = ([gold.sources], [each.targets for each in hypotheses], gold.references)
        [source], *others = ([[" ".join(line) for line in text] for text in group] for group in texts)
        theirs = json.loads(timed([python, "-c", PEER_GREEN], stdin=json.dumps([source, *others])).output)
        ours = emendo.score(hypotheses, gold, metrics="green")
        yield (
            f"GREEN, {label}: nine decimals",
            [abs(a.score - b) < 1e-9 for a, b in zip(ours, theirs, strict=True)],
        )


def main() -> None:
    runs = {"maxmatch": maxmatch, "gleu": gleu, "i-measure": i_measure, "errant": errant}
    parser = argument_parser(__doc__)
    parser.add_argument(
        "--peers", type=Path, help="a Python with gec-metrics, numpy and trueskill, to check GREEN"
    )
    parser.add_argument("--only", nargs="+", choices=[*runs, "green"])
    arguments = parser.parse_args()
    if arguments.peers:
        runs["green"] = lambda data: green(data, arguments.peers)
    checks = [
        check
        for name, run in runs.items()
        if name in (arguments.only or runs)
        for check in run(arguments.data)
    ]
    print_table(
        ["Check", "The same"], [(label, f"{sum(agree):,} of {len(agree):,}") for label, agree in checks]
    )
    sys.exit(not all(all(agree) for _, agree in checks))


if __name__ == "__main__":
    main()
