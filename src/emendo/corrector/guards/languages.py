"""Sentences and phrases in other languages stay as they are."""

from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import groupby

from emendo.corrector.guards.change import is_word
from emendo.corrector.guards.vocabulary import COMMON, frequency, is_function_word, is_ordinary
from emendo.edits import Tokens

_ENGLISH_SHARE = 0.7  # with this share of common English words, a passage needs no second opinion
# By which another language must beat English, in log probability: once, and then for each word.
_MARGIN, _WORD_MARGIN = 4.0, 2.5
_BREAKS = frozenset('",;:()[]“”«»') | {"--", "—"}


def foreign_positions(sentence: Tokens, near: Set[int] | None = None) -> set[int]:
    """The tokens that belong to another language: all of them, a quotation or clause, or a run of words.

    With `near`, only passages that hold one of those positions are looked at.
    """
    if all(map(_raises_no_doubt, sentence)):
        return set()
    if _is_foreign(sentence):
        return set(range(len(sentence)))
    return {
        index
        for phrase in _phrases(sentence)
        if (near is None or not near.isdisjoint(phrase))
        and _is_foreign([sentence[index] for index in phrase])
        for index in phrase
    }


@lru_cache(maxsize=1 << 14)
def _raises_no_doubt(token: str) -> bool:
    return not is_word(token) or (_is_latin(token) and _is_english(token))


def _phrases(sentence: Tokens) -> Iterator[list[int]]:
    words = [index for index, token in enumerate(sentence) if is_word(token) or token in _BREAKS]
    for is_break, group in groupby(words, key=lambda index: sentence[index] in _BREAKS):
        clause = list(group)
        if not is_break and len(clause) >= 2:
            yield clause
            for english, run in groupby(clause, key=lambda index: _is_english(sentence[index])):
                if not english and 3 <= len(positions := list(run)) < len(clause):
                    yield positions


def _is_foreign(tokens: Sequence[str]) -> bool:
    """The identifier takes many short or misspelt sentences for foreign, so the lexicon goes first."""
    if all(map(_raises_no_doubt, tokens)):
        return False
    words = list(filter(is_word, tokens))
    if sum(not _is_latin(word) for word in words) * 2 > len(words):
        return True
    telling = [word for index, word in enumerate(words) if word.islower() or index == 0 or is_ordinary(word)]
    english = sum(map(_is_english, telling))
    one_stray = english == len(telling) - 1 and (english > 1 or any(map(is_function_word, telling)))
    if len(words) < 2 or one_stray or english >= _ENGLISH_SHARE * len(telling):
        return False
    from emendo.corrector.guards.identifier import lead_over_english

    return lead_over_english(" ".join(words)) > _MARGIN + _WORD_MARGIN * len(words)


@lru_cache(maxsize=1 << 14)
def _is_english(word: str) -> bool:
    if len(word) <= 2:  # most are words of some kind in every language
        return is_function_word(word) or word.lower() in ("go", "hi", "oh", "ok", "tv")
    return is_function_word(word) or (is_ordinary(word) and frequency(word) >= COMMON // 4)


def _is_latin(word: str) -> bool:
    return word.isascii() or all(
        letter < "\u0250" or "\u1e00" <= letter <= "\u1eff" for letter in word if letter.isalpha()
    )
