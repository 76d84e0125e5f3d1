"""Lemmas and inflections from lemminflect's tables, and from a supplement of the newer words that they lack.

The files are read directly, since importing lemminflect loads spaCy: a short `emendo correct --system fast`
would take 2.3 times as long.
"""

import gzip
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from emendo.english.case import cased_like
from emendo.errors import ModelError

SUPPLEMENT = Path(__file__).with_name("newer_words.csv")  # more rows for the inflection table
_LEMMAS, _INFLECTIONS = "lemma_lu.csv.gz", "infl_lu.csv.gz"

# A row of the inflection table is a lemma, its class, and then its forms in this order.
_TAGS = {"noun": ("NN", "NNS"), "adj": ("JJ", "JJR", "JJS"), "adv": ("RB", "RBR", "RBS")}
_TAGS["verb"] = ("VB", "VBD", "VBN", "VBG", "VBZ")
_AUXILIARIES = {
    "can": {"VB": "can", "VBD": "could"},
    "may": {"VB": "may", "VBD": "might"},
    "will": {"VB": "will", "VBD": "would"},
    "shall": {"VB": "shall", "VBD": "should"},
    "must": {"VB": "must", "VBD": "must"},
    "ought": {"VB": "ought", "VBD": "ought"},
    "dare": {"VB": "dare"},
    "be": {"VB": "be", "VBD": "was/were", "VBG": "being", "VBN": "been", "VBP": "am/are", "VBZ": "is"},
}
_STAND_INS = {"VBD": "VBN", "VBN": "VBD", "JJ": "RB", "JJR": "RBR", "JJS": "RBS"}
_STAND_INS |= {"RB": "JJ", "RBR": "JJR", "RBS": "JJS"}


@lru_cache(maxsize=1 << 14)
def lemmas(word: str, pos: str | None = None) -> tuple[str, ...]:
    """The lemmas of `word`, cased like it, as a NOUN, VERB, ADJ, ADV or AUX, or as any. Empty if unlisted."""
    key = word.lower()
    by_class = {row[0].upper(): row[1] for row in _rows(_LEMMAS, key)}
    by_class.update((row[0], row[1]) for row in _rows("lemma_overrides.csv", key))
    return _spellings(word, "/".join(by_class.values()) if pos is None else by_class.get(pos, ""))


@lru_cache(maxsize=1 << 14)
def inflect(lemma: str, tag: str) -> tuple[str, ...]:
    """The spellings of `lemma` under a Penn Treebank `tag`, cased like it. Empty if unlisted."""
    key = lemma.lower()
    forms = dict(_AUXILIARIES.get(key, {}))
    for word_class, *spellings in [] if forms else _rows(_INFLECTIONS, key):
        forms.update(pair for pair in zip(_TAGS[word_class], (key, *spellings), strict=False) if pair[1])
        if word_class == "verb":
            forms["VBP"] = key
    forms.update((row[0], row[1]) for row in _rows("infl_overrides.csv", key))
    return _spellings(lemma, forms.get(tag) or forms.get(_STAND_INS.get(tag, ""), ""))


def _spellings(model: str, cell: str) -> tuple[str, ...]:
    """The spellings in a cell of a table, cased like `model`."""
    return tuple(dict.fromkeys(cased_like(model, word) for word in cell.lower().split("/"))) if cell else ()


def _rows(table: str, word: str) -> list[list[str]]:
    """The rows that start with `word`, without it."""
    lines = _table(table)
    first = last = bisect_left(lines, word + ",")
    while last < len(lines) and lines[last].startswith(word + ","):
        last += 1
    return [line.split(",")[1:] for line in lines[first:last]]


@cache
def _table(name: str) -> tuple[str, ...]:
    """A table's lines in order, left unparsed so that loading is quick."""
    spec = find_spec("lemminflect")
    if spec is None or spec.origin is None:
        raise ModelError("the package lemminflect is missing; install Emendo again")
    data = (Path(spec.origin).parent / "resources" / name).read_bytes()
    lines = (gzip.decompress(data) if name.endswith(".gz") else data).decode().splitlines()
    return tuple(sorted([*lines, *_supplement(name)]))


def _supplement(table: str) -> list[str]:
    lines = SUPPLEMENT.read_text(encoding="utf-8").splitlines() if table in (_LEMMAS, _INFLECTIONS) else []
    if table == _INFLECTIONS:
        return lines
    rows = (line.split(",") for line in lines)
    return [f"{form},{kind},{lemma}" for lemma, kind, *forms in rows for form in (lemma, *forms) if form]
