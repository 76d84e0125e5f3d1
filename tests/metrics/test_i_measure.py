import logging
import random
from itertools import combinations, product

import pytest

import emendo
from emendo.edits import Annotated, Edit
from emendo.errors import InputError
from emendo.metrics.i_measure import IMeasure, Table, alignment
from emendo.metrics.i_measure.references import Errors

XML = """<?xml version="1.0" encoding="UTF-8"?>
<scripts><script id="1">
<sentence id="1" numann="2"><text> That boats is made for cross rivers . </text><error-list>
  <error req="yes" type="Agreement">
    <alt ann="0"><c start="0" end="1">Those</c><c start="2" end="3">are</c></alt>
    <alt ann="1"><c start="1" end="2">boat</c></alt>
  </error>
  <error req="yes" type="Form">
    <alt ann="0"><c start="5" end="6">crossing</c></alt>
    <alt ann="1"><c start="4" end="5">to</c></alt>
  </error>
</error-list></sentence>
</script></scripts>
"""


def plain_columns(*sides):
    """The whole three-dimensional table, traced back in the official order; last column first."""
    moves = [(1, 1, 1), (1, 1, 0), (1, 0, 1), (0, 1, 1), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
    best = {(0, 0, 0): (0, [])}
    for node in list(product(*(range(len(side) + 1) for side in sides)))[1:]:
        ways = []
        for move in moves:
            before = tuple(n - step for n, step in zip(node, move, strict=True))
            if before in best:
                column = tuple(side[a:b] for side, a, b in zip(sides, before, node, strict=True))
                cost = sum(0 if a == b else 3 if a and b else 2 for a, b in combinations(column, 2))
                ways.append((best[before][0] + cost, [column, *best[before][1]]))
        best[node] = min(ways, key=lambda way: way[0])
    return best[tuple(map(len, sides))][1]


def plain_table(source, hypothesis, reference):
    columns, baseline = plain_columns(source, hypothesis, reference), plain_columns(source, source, reference)
    return Table(
        tp=sum(s != h == r for s, h, r in columns),
        tn=sum(s == h == r for s, h, r in columns),
        fp=sum(s != h != r for s, h, r in columns),
        fn=sum(s != r != h for s, h, r in columns),
        fpn=sum(len({s, h, r}) == 3 for s, h, r in columns),
        baseline_tn=sum(s == r for s, _, r in baseline),
        baseline_fn=sum(s != r for s, _, r in baseline),
    )


def variants(rng, count):
    source = "".join(rng.choices("abc", k=rng.randint(0, 6)))
    edited = (
        "".join(rng.choice([c, c, c, "", "b", c + "a", "d"]) for c in source + rng.choice(["", "c"]))
        for _ in range(count)
    )
    return source, *edited


@pytest.mark.parametrize("patience", [10**6, 0], ids=["search", "table"])
def test_the_alignment_is_the_plain_one(monkeypatch, patience):
    monkeypatch.setattr(alignment, "PATIENCE", patience)
    rng = random.Random(0)
    for _ in range(300):
        sides = variants(rng, 2)
        expected = [column for column in plain_columns(*sides) if len(set(column)) > 1]
        assert alignment.disagreements(*sides) == expected


def test_the_best_reference_is_counted():
    def merit(table):
        return [(t.accuracy(2), t.improvement(), t.accuracy()) for t in (table, table.detection())]

    rng = random.Random(1)
    for _ in range(60):
        source, hypothesis, *references = variants(rng, 4)
        expected = max((plain_table(source, hypothesis, reference) for reference in references), key=merit)
        scorer = IMeasure([tuple(source)], {1: map(tuple, references)})
        assert scorer.count([tuple(hypothesis)]) == {1: expected}


@pytest.mark.parametrize(
    ("hypothesis", "reference", "expected"),
    [
        ("a b c d", "a b c d", 100),
        ("a b c d", "a x c d", 0),
        ("a x c d", "a x c d", 100),
        ("a x c d", "a b c d", -40),
        ("a x c d", "a x c y", 60),
        ("", "a b c d", -100),
    ],
)
def test_improvement(hypothesis, reference, expected):
    [result] = emendo.score([hypothesis], source=["a b c d"], refs=[[reference]], metrics="i-measure")
    assert result.score == pytest.approx(expected)


def test_a_wrong_correction_still_detects():
    given = {"source": ["a b c d"], "refs": [["a x c d"]], "metrics": "i-measure"}
    [result] = emendo.score(["a y c d"], **given)
    names = ("tp", "tn", "fp", "fn", "fpn")
    assert [result.correction[name] for name in names] == [0, 3, 1, 1, 1]
    assert [result.detection[name] for name in names] == [1, 3, 0, 0, 0]
    assert emendo.score(["a y c d"], **given, mode="token-detection")[0].score == 100 > result.score


@pytest.mark.parametrize(("mix", "counts", "score"), [(True, (2, 0, 1), 73.33), (False, (1, 1, 1), -6.67)])
@pytest.mark.parametrize("data", [XML.encode(), b"\xef\xbb\xbf" + XML.replace("\n", "\r\n").encode()])
def test_xml_gold(tmp_path, data, mix, counts, score):
    (gold := tmp_path / "gold.xml").write_bytes(data)
    [result] = emendo.score(["That boats are made to cross rivers ."], gold, metrics="i-measure", mix=mix)
    assert (result.tp, result.fp, result.fn) == counts
    assert round(result.score, 2) == score


def test_xml_gold_serves_other_metrics_and_counts_silent_annotators(tmp_path):
    (gold := tmp_path / "gold.xml").write_text(XML.replace('numann="2"', 'numann="3"'))
    outputs = {
        "same": ["That boats is made for cross rivers ."],
        "fixed": ["That boat is made to cross rivers ."],
    }
    scores = emendo.score(outputs, gold, metrics=["i-measure", "maxmatch", "green"])
    assert [result.score for result in scores] == [100] * 6


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('end="6"', 'end="9"', "gold.xml:9: span 5 9 is not within the sentence's 8 tokens"),
        ('start="4"', 'start="four"', "gold.xml:10: <c> needs a whole number as its start"),
        ("text>", "words>", "gold.xml:3: <sentence> has no <text>"),
        ("</error-list>", "", "gold.xml:12: not XML"),
        ("sentence", "line", "gold.xml: holds no sentences"),
        (XML, "", "gold.xml:1: not XML"),
    ],
)
def test_bad_xml_is_named(tmp_path, old, new, message):
    (gold := tmp_path / "gold.xml").write_text(XML.replace(old, new))
    with pytest.raises(InputError, match=message):
        emendo.score(["a"], gold, metrics="i-measure")


def test_references_from_m2():
    first = (Edit(0, 1, ("x",)), Edit(3, 3, ("p",)), Edit(3, 3, ("q",)))
    errors = Errors.of(Annotated(tuple("abc"), {0: first, 1: (Edit(0, 2, ("y",)),)}))
    assert ["".join(each) for each in errors.unmixed()] == ["xbcpq", "yc"]
    assert {"".join(each) for each in errors.mixed()} == {"xbcpq", "xbc", "ycpq", "yc"}


def test_an_edit_that_would_empty_the_sentence_is_skipped():
    assert Errors.of(Annotated(("a", "b"), {0: (Edit(0, 2, ()),)})).unmixed() == [("a", "b")]


def test_mixing_names_lines_with_too_many_choices(caplog):
    source = tuple("abcdefghijk")
    crowded = Annotated(source, {0: tuple(Edit(n, n + 1, ("x",)) for n in range(11)), 1: ()})
    gold, output = [Annotated(source, {0: ()}), crowded], [" ".join(source)] * 2
    with pytest.raises(InputError, match="over 1,024 ways to mix the annotators on line 2"):
        emendo.score(output, gold, metrics="i-measure", mix=True)
    with caplog.at_level(logging.WARNING):
        [result] = emendo.score(output, gold, metrics="i-measure", mix=True, skip_unmixable=True)
    assert "line 2" in caplog.text
    assert "lines:1/2" in result.signature
    assert result.correction["tn"] == 11


def test_a_full_rewrite_is_answered():
    source = [f"s{n}" for n in range(300)]
    reference = [*source[:50], "new", *source[50:200], *source[201:]]
    hypothesis = " ".join(f"t{n}" for n in range(250))
    [result] = emendo.score([hypothesis], source=[source], refs=[[reference]], metrics="i-measure")
    assert result.correction["tn"] == 0
    assert result.fp >= 299


def test_a_line_past_the_limit_is_refused():
    with pytest.raises(InputError, match="hypothesis:1: the I-measure aligns sentences of up to about 500"):
        emendo.score(["b " * 600], source=["a " * 600], refs=[["c " * 600]], metrics="i-measure")
