import pytest
from browser import chromium, page  # noqa: F401
from pools import SOURCE, edit, sample_of, simulated_rows

from emendo.combine.comparison import compare
from emendo.combine.report import render_report

MARKUP = "</script><b>$script</b><!--"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    rows = simulated_rows(80, [(0.8, 0.2)] * 3)
    agreed = edit(2, word=MARKUP)
    rows[0] = [[agreed, edit(9, word="lost")], [agreed], [agreed], [edit(2, word="rival")]]
    comparison = compare(sample_of(rows, names=["<i>a</i>", "b", "c"]))
    path = tmp_path_factory.mktemp("report") / "report.html"
    path.write_bytes(render_report(comparison).encode())
    return path, comparison


@pytest.fixture
def opened(page, report):  # noqa: F811
    page.goto(report[0].as_uri())
    return page


def test_every_part_is_drawn_from_the_comparison(opened, report):
    comparison = report[1]
    best = next(result for result in comparison.methods if result.name == comparison.best_method)
    assert f"{best.score:.2f}" in opened.inner_text("#scores .best")
    assert opened.locator("#plot circle").count() == 7
    assert opened.locator("#breakdown tbody tr").count() == 3
    assert opened.locator("#agreement tbody tr").count() == 3
    assert (
        opened.evaluate("getComputedStyle(document.body).maxWidth") == "1200px"
    )  # the policy lets the style in


def test_users_text_stays_text(opened):
    assert opened.locator("b, i").count() == 0
    assert MARKUP in opened.locator("article").first.inner_text()
    assert "<i>a</i>" in opened.inner_text("#scores")


def test_sentences_are_browsed_with_each_edits_proposers_and_fate(opened):
    assert opened.locator("article").count() == 25
    opened.click("#more")
    assert opened.locator("article").count() == 50
    opened.fill("#search", "RIVAL")
    kept, beaten, missed = opened.locator("article tr").all_inner_texts()
    assert "<i>a</i>, b" in kept and "kept, and in the gold" in kept
    assert "lost to a rival" in beaten
    assert SOURCE[9] in missed and "never proposed" in missed
    opened.select_option("#fate", "kept false")
    assert opened.locator("article").count() == 0
