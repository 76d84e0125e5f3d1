import math
import random
from collections import Counter

import pytest

import emendo
from emendo.metrics import gleu, ngrams


def grams(tokens, n):
    return Counter(tokens[i : i + n] for i in range(len(tokens) - n + 1))


def plain_gleu_statistics(source, hypothesis, reference):
    row = [len(hypothesis), len(reference)]
    for n in range(1, 5):
        s, h, r = (grams(tokens, n) for tokens in (source, hypothesis, reference))
        only_source = Counter({gram: count for gram, count in s.items() if gram not in r})
        row += [max(0, (h & r).total() - (h & only_source).total()), h.total()]
    return row


def plain_gleu(row):
    if 0 in row:
        return 0
    precisions = sum(math.log(a / b) for a, b in zip(row[2::2], row[3::2], strict=True))
    return 100 * math.exp(min(0, 1 - row[1] / row[0]) + precisions / 4)


def plain_green_statistics(source, hypothesis, reference):
    """The paper's seven regions of the Venn diagram of multisets."""
    row = []
    for n in range(1, 5):
        s, h, r = (grams(tokens, n) for tokens in (source, hypothesis, reference))
        true = (s - (h | r)) + ((h & r) - s) + (s & h & r)
        over, under = ((s & r) - h) + (h - (s | r)), ((s & h) - r) + (r - (s | h))
        row += [true.total(), over.total(), under.total()]
    return row


def plain_green(row, beta):
    p, r = (
        math.prod(tp / (tp + wrong) if wrong else 1 for tp, wrong in zip(row[::3], row[n::3], strict=True))
        ** 0.25
        for n in (1, 2)
    )
    return 100 * (1 + beta**2) * p * r / (beta**2 * p + r) if p + r else 0


def summed(rows):
    return [sum(column) for column in zip(*rows, strict=True)]


@pytest.fixture(params=[1, 3])
def corpus(request, monkeypatch):
    """A source, two hypotheses and some references, long enough to be counted in several chunks."""
    monkeypatch.setattr(ngrams, "_SENTENCES_AT_ONCE", 16)
    rng = random.Random(request.param)
    source = [tuple(rng.choices("abcde", k=rng.randint(0, 14))) for _ in range(40)]
    texts = [
        [
            tuple(w for word in line for w in rng.choice([word] * 12 + ["", "x", word + "a"]))
            for line in source
        ]
        for _ in range(2 + request.param)
    ]
    return source, texts[:2], texts[2:]


def scored(corpus, metric, **settings):
    source, hypotheses, references = corpus
    scores = emendo.score(
        hypotheses, source=source, refs=references, metrics=metric, per_sentence=True, **settings
    )
    return zip(hypotheses, scores, strict=True)


def test_gleu_is_its_definition(corpus):
    source, _, references = corpus
    for hypothesis, result in scored(corpus, "gleu"):
        lines = zip(source, hypothesis, *references, strict=True)
        table = [[plain_gleu_statistics(s, h, r) for r in rs] for s, h, *rs in lines]
        rounds = []
        for number in range(500):
            rng = random.Random(101 * number)
            rounds.append(plain_gleu(summed(rows[int(rng.random() * len(rows))] for rows in table)))
        assert result.score == pytest.approx(sum(rounds) / 500)
        assert result.score > 0
        smoothed = [sum(plain_gleu([n or 1 for n in row]) for row in rows) / len(rows) for rows in table]
        assert [line["score"] for line in result.sentences] == pytest.approx(smoothed)


@pytest.mark.parametrize("beta", [None, 0.5])
def test_green_is_its_definition(corpus, beta):
    source, _, references = corpus
    for hypothesis, result in scored(corpus, "green", beta=beta):
        best = [
            max((plain_green_statistics(s, h, r) for r in rs), key=lambda row: plain_green(row, beta or 2))
            for s, h, *rs in zip(source, hypothesis, *references, strict=True)
        ]
        assert result.score == pytest.approx(plain_green(summed(best), beta or 2))
        assert [line["score"] for line in result.sentences] == pytest.approx(
            [plain_green(row, beta or 2) for row in best]
        )


def test_references_are_drawn_as_python_2_drew_them():
    assert gleu.draws([1], 5, 4).tolist() == [[2, 0, 3, 3, 1]]


@pytest.mark.parametrize(("metric", "expected"), [("gleu", 0), ("green", 100)])
def test_a_corpus_with_no_four_grams(metric, expected):
    assert (
        emendo.score(["Go", ""], source=["Goes", ""], refs=[["Go", ""]], metrics=metric)[0].score == expected
    )


def test_the_interval_of_gleu_surrounds_the_official_score():
    refs = [["We row to the far bank ."], ["We are rowing to the far bank ."]]
    [result] = emendo.score(
        refs[0], source=["We rows to the far bank ."], refs=refs, metrics="gleu", interval=True
    )
    assert result.interval == pytest.approx((result.score, result.score))
