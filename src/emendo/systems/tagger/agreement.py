"""Errors that neighbouring words prove by themselves, and that are too rare in the corpora to be learned."""

from collections.abc import Iterator

from emendo.edits import Edit, Tokens
from emendo.english.articles import indefinite_article
from emendo.english.case import cased_like
from emendo.english.function_words import PREPOSITIONS
from emendo.english.inflections import inflect, lemmas
from emendo.english.known_words import KnownWords

# After one of these, `a` is the name of something: "if a is even", "from a and b".
_NOT_IN_A_NOUN_PHRASE = frozenset(
    {"a", "after", "also", "an", "and", "are", "as", "at", "each", "else", "equals", "if", "in", "instead"}
    | {"into", "is", "it", "its", "itself", "of", "on", "onto", "or", "out", "over", "under", "until", "up"}
)
_COMMON = 5  # occurrences; a rarer word may be an abbreviation that is spelt out
_HAVE = frozenset({"have", "has", "had", "having", "'ve"})
_MODALS = frozenset({"could", "should", "would", "must", "might"})
_BETWEEN = frozenset({"not", "n't", "never", "ever", "already", "just", "also"})
_SUBJECTS = frozenset({"i", "we", "you", "he", "she", "they"})


def disagreements(tokens: Tokens, lexicon: KnownWords) -> Iterator[Edit]:
    """`a old`, `an useful`, `has went`, `many advice` and `could of gone`."""
    for index, word in enumerate(tokens[:-1]):
        if word in ("a", "an") or (index == 0 and word in ("A", "An")):
            yield from _article(tokens, index, lexicon)
        elif word in _HAVE:
            yield from _participle(tokens, index)
        elif word.lower() == "many" and _is_mass_noun(tokens, index + 1, lexicon):
            yield Edit(index, index + 1, (cased_like(word, "much"),))
        elif word == "of" and _stands_for_have(tokens, index):
            yield Edit(index, index + 1, ("have",))


def _article(tokens: Tokens, index: int, lexicon: KnownWords) -> Iterator[Edit]:
    article, word = tokens[index : index + 2]
    if word.istitle() and len(tokens) > index + 2:  # as in a title; `A Overview` may head an appendix
        word = word.lower() if word.lower() in lexicon.dictionary else word
    spoken = len(word) > 2 and word.isalpha() and word.islower() and not {*"aeiouy"}.isdisjoint(word)
    if spoken and word not in _NOT_IN_A_NOUN_PHRASE and lexicon.count(word) >= _COMMON:
        right = indefinite_article(word)
        if right and right != article.lower():
            yield Edit(index, index + 1, (cased_like(article, right),))


def _is_mass_noun(tokens: Tokens, index: int, lexicon: KnownWords) -> bool:
    """Whether the word is a noun whose plural is a known error, and ends its phrase."""
    word, following = tokens[index], (*tokens, ".")[index + 1]
    is_singular = lemmas(word, "NOUN") == lemmas(word) == (word,) and not word.endswith("s")
    ends_phrase = following in (".", "?", "!") or following in PREPOSITIONS
    return is_singular and ends_phrase and word + "s" in lexicon.misspellings


def _stands_for_have(tokens: Tokens, of: int) -> bool:
    before = [word for word in tokens[max(0, of - 3) : of] if word not in _BETWEEN][-2:]
    if len(before) < 2 or before[1] not in _MODALS:
        return False
    is_noun = (
        before[1] in ("must", "might") and before[0].lower() not in _SUBJECTS
    )  # "the might of armed men"
    return not is_noun and any(tokens[of + 1] in inflect(verb, "VBN") for verb in lemmas(tokens[of + 1]))


def _participle(tokens: Tokens, have: int) -> Iterator[Edit]:
    if (
        have > 1
        and tokens[have - 1].lower() in _SUBJECTS
        and tokens[have] != "'ve"
        and tokens[have + 1] not in ("not", "n't")
    ):
        return  # it may end a relative clause: "the money we had went on rent"
    index = have + 1 + (tokens[have + 1] in _BETWEEN)
    word = tokens[index] if index < len(tokens) else ""
    if word.islower() and len(verbs := lemmas(word)) == 1 and word in inflect(verbs[0], "VBD"):
        participles = inflect(verbs[0], "VBN")
        is_variant = word == "got" or any(
            form.endswith("ed") for form in (word, *participles)
        )  # learnt, showed
        if word not in (verbs[0], *participles) and not is_variant:
            yield Edit(index, index + 1, participles[:1])
