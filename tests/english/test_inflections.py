import pytest

from emendo.english.inflections import _table, inflect, lemmas
from emendo.imports import without_torch

WORDS = """be is was can will dare have go went child children sheep lie lay left good well better
travel Mouse
OXEN all them criterion data quick quickly analyse burn person people zorbulator"""
TAGS = ["NN", "NNS", "VB", "VBP", "VBZ", "VBD", "VBN", "VBG", "JJ", "JJR", "JJS", "RB", "RBR", "RBS"]


@pytest.mark.parametrize("word", WORDS.split())
def test_the_tables_read_as_lemminflect_reads_them(word):
    with without_torch("spacy"):
        import lemminflect

    for tag in TAGS:
        assert inflect(word, tag) == lemminflect.getInflection(word, tag, inflect_oov=False)
    for pos in ("NOUN", "VERB", "ADJ", "ADV", "AUX"):
        assert lemmas(word, pos) == lemminflect.getLemma(word, pos, lemmatize_oov=False)


def test_without_a_class_every_lemma_is_given():
    assert set(lemmas("left")) == {"left", "leave"}


def test_every_row_of_the_tables_can_be_read():
    assert all(inflect(line.split(",")[0], "NNS") is not None for line in _table("infl_lu.csv.gz"))
    assert sum(bool(lemmas(line.split(",")[0])) for line in _table("lemma_lu.csv.gz")) > 50_000
    assert inflect("undergo", "VBD")[0] == "underwent"


@pytest.mark.parametrize(
    ("lemma", "pos", "tag", "form"),
    [
        ("plugin", "NOUN", "NNS", "plugins"),
        ("dependency", "NOUN", "NNS", "dependencies"),
        ("log", "NOUN", "NNS", "logs"),  # lemminflect has it as a verb alone
        ("resize", "VERB", "VBG", "resizing"),
    ],
)
def test_the_supplement_has_words_that_the_tables_lack(lemma, pos, tag, form):
    assert (inflect(lemma, tag), lemmas(form, pos)) == ((form,), (lemma,))


@pytest.mark.parametrize("word", ["news", "https", "genomics", "less"])
def test_a_final_s_does_not_make_a_plural(word):
    assert word[:-1] not in lemmas(word, "NOUN")
