"""Parsed sentences that look to ERRANT like spaCy's, but find a part of speech or lemma only when asked.

spaCy's rules for those two cost more than its network, and ERRANT reads them only around edits.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any, overload

from spacy.parts_of_speech import IDS
from spacy.tokens import Doc, MorphAnalysis

from emendo.edits import Tokens

Pattern = Sequence[Mapping[str, Any]]  # one test of `LOWER`, `TAG` and `DEP` for each token


@dataclass(frozen=True, slots=True)
class _Rule:
    pattern: Pattern
    index: int  # of the token that it sets
    attributes: Mapping[str, str]


class Morphology:
    """The pipeline's attribute rules and lemmatiser, applied to one word at a time."""

    def __init__(self, nlp: Any) -> None:
        self._rules = [
            _Rule(pattern, rule["index"], rule["attrs"])
            for rule in nlp.get_pipe("attribute_ruler").patterns
            for pattern in rule["patterns"]
            if not pattern[rule["index"]].get("IS_SPACE")  # no token is white space
        ]
        self._lemmatizer = nlp.get_pipe("lemmatizer")
        self._morph = cache(lambda features: MorphAnalysis(nlp.vocab, features))
        self._by_labels = cache(self._rules_for_labels)
        self._by_word = lru_cache(1 << 16)(self._rules_for_word)
        self._lemma = lru_cache(1 << 16)(self._lemmatize)

    def analyse(self, word: "Word") -> tuple[int, str]:
        """The word's coarse part of speech and its lemma."""
        attributes: dict[str, str] = {}
        for rule in self._by_word(word.lower, word.tag_, word.dep_):  # later rules overrule earlier ones
            if len(rule.pattern) == 1 or _matches(rule.pattern, word.sentence, word.i - rule.index):
                attributes.update(rule.attributes)
        pos = attributes.get("POS", "")
        return IDS[pos], attributes.get("LEMMA") or self._lemma(word.text, pos, attributes.get("MORPH", ""))

    def _rules_for_labels(self, tag: str, dep: str) -> list[_Rule]:
        return [rule for rule in self._rules if _passes(rule.pattern[rule.index], TAG=tag, DEP=dep)]

    def _rules_for_word(self, lower: str, tag: str, dep: str) -> list[_Rule]:
        return [rule for rule in self._by_labels(tag, dep) if _passes(rule.pattern[rule.index], LOWER=lower)]

    def _lemmatize(self, text: str, pos: str, features: str) -> str:
        self._lemmatizer.cache.clear()  # it has no bound
        token = SimpleNamespace(text=text, orth=text, pos=pos, pos_=pos, morph=self._morph(features))
        return self._lemmatizer.lemmatize(token)[0]


class Word:
    """As much of spaCy's `Token` as ERRANT reads."""

    __slots__ = ("dep_", "i", "lemma", "lower", "lower_", "pos", "sentence", "tag_", "text")
    pos: int
    lemma: str

    def __init__(self, sentence: "Sentence", i: int) -> None:
        self.sentence, self.i = sentence, i
        self.text = sentence.tokens[i]
        self.lower = self.lower_ = self.text.lower()
        self.tag_ = sentence.tags[i]
        self.dep_ = sentence.tree[i].dep_

    def __getattr__(self, name: str) -> Any:
        if name not in ("pos", "lemma"):
            raise AttributeError(name)
        self.pos, self.lemma = self.sentence.morphology.analyse(self)
        return getattr(self, name)

    @property
    def head(self) -> "Word":
        return self.sentence[self.sentence.tree[self.i].head.i]

    @property
    def children(self) -> Iterator["Word"]:
        return (self.sentence[child.i] for child in self.sentence.tree[self.i].children)


class Span(list[Word]):
    @property
    def text(self) -> str:
        return " ".join(word.text for word in self)


class Sentence:
    """As much of spaCy's `Doc` as ERRANT reads."""

    def __init__(self, tokens: Tokens, tags: list[str], tree: Doc, morphology: Morphology) -> None:
        self.tokens, self.tags, self.tree, self.morphology = tokens, tags, tree, morphology
        self._words: list[Word | None] = [None] * len(tokens)

    @overload
    def __getitem__(self, index: int) -> Word: ...
    @overload
    def __getitem__(self, index: slice) -> Span: ...
    def __getitem__(self, index: int | slice) -> Word | Span:
        words = self._words
        if isinstance(index, slice):
            return Span([words[i] or self[i] for i in range(*index.indices(len(words)))])
        word = words[index] = words[index] or Word(self, index)
        return word


def _matches(pattern: Pattern, sentence: Sentence, start: int) -> bool:
    words = sentence[start : start + len(pattern)] if start >= 0 else []
    return len(words) == len(pattern) and all(
        _passes(tests, LOWER=word.lower, TAG=word.tag_, DEP=word.dep_)
        for tests, word in zip(pattern, words, strict=True)
    )


def _passes(tests: Mapping[str, Any], **values: str) -> bool:
    for name, value in values.items():
        match tests.get(name):
            case None:
                continue
            case {"IN": allowed}:
                passed = value in allowed
            case {"NOT_IN": barred}:
                passed = value not in barred
            case {"REGEX": expression}:
                passed = bool(re.search(expression, value))
            case wanted:
                passed = value == wanted
        if not passed:
            return False
    return True
