"""Names, acronyms and words in capitals stay as they are."""

import re

from emendo.corrector.guards import vocabulary
from emendo.corrector.guards.change import Change, is_word, letters
from emendo.corrector.guards.vocabulary import COMMON, EVERYDAY, frequency, is_function_word, is_ordinary

_TITLES = frozenset({"mr", "mrs", "ms", "miss", "mx", "dr", "prof", "professor", "st"})
_GREETINGS = frozenset({"dear", "hi", "hello"})
_AFTER_A_NAME = frozenset({"'s", "is", "was", "has", "had", "and", ",", "will", "can", "would", "et", ""})


def alters_name(change: Change) -> bool:
    """A name may gain a capital or a possessive. A capitalised misspelling of a common word is no name."""
    if change.is_stutter:
        return False
    for index in range(change.edit.start, change.edit.end):
        word = change.sentence[index]
        if word.islower() or not is_word(word) or word in change.new:
            continue
        if index in change.lost:
            if not _may_replace(change, index):
                return True
        elif not _may_recase(change, index):
            return True
    return False


def _may_recase(change: Change, index: int) -> bool:
    word = change.sentence[index]
    if word.upper() in change.new and len(word) <= 4:  # Usa, Tv
        return True
    if len(word) > 1 and word.isupper():
        return word in "".join(change.new)
    if _has_title(change, index):
        return False
    if not word.isalpha() and all(part in change.new for part in re.findall(r"[A-Z]\w*", word)):  # a run-on
        return True
    if is_ordinary(word) or is_function_word(word):
        return True
    # Split or joined: Iam, Newyork, Peters. An unknown name has no common parts.
    parts = [part for part in change.new if is_word(part) and part not in change.old]
    if word.lower() in parts:
        return False
    if any(letters((part,)).startswith(word.lower()) for part in parts) or "'s" in parts:
        return True
    return not vocabulary.is_known(word) and all(frequency(part) >= EVERYDAY for part in parts)


def _may_replace(change: Change, index: int) -> bool:
    word = change.sentence[index]
    opening = change.opens_sentence(index)
    if is_function_word(word) and (opening or len(word) == 1 or not word.isupper()):
        return not _has_title(change, index) and (opening or word not in ("May", "Will"))
    if word.isupper() and len(word) > 1:
        shouted = any(
            len(other) > 1 and other.isupper() for other in map(change.token, (index - 1, index + 1))
        )
        fixes = (
            _respells(word, new) or vocabulary.same_family(word, new)
            for new in change.gained
            if new.isupper()
        )
        return (shouted and any(fixes)) or f"{word}s" in change.new
    if _has_title(change, index):
        return False
    if is_ordinary(word):
        return opening or any(vocabulary.same_family(word, new) for new in change.gained)
    proper = vocabulary.word_set("proper-words")
    for new in change.gained:
        if word in proper or word.removesuffix("s") in proper:  # Sundays, Europe and European
            if vocabulary.same_family(word, new):
                return True
        elif new in proper or new.removesuffix("s") in proper:
            if vocabulary.slips(word, new) <= 1 + (len(word) >= 7) and not _is_listed(word):
                return True
        elif _respells(word, new) and _is_unlike_a_name(change, index, new):
            return True
    return False


def _respells(word: str, new: str) -> bool:
    common = is_function_word(new) or (is_ordinary(new) and frequency(new) >= COMMON)
    return common and not vocabulary.is_known(word) and vocabulary.misspells(word, new)


def _is_unlike_a_name(change: Change, index: int, new: str) -> bool:
    """Short names lie one slip from a word by chance (Marek, Mark); long ones rarely do."""
    word, following = change.sentence[index], change.token(index + 1)
    if change.token(index - 1).lower() in _GREETINGS and not new.lower().startswith("friend"):
        return False
    if not change.opens_sentence(index):
        return len(word) >= 7 and vocabulary.slips(word, new) == 1 and frequency(new) >= EVERYDAY // 2
    if len(word) >= 7 or is_function_word(new):
        return True
    acts = following in _AFTER_A_NAME or vocabulary.lemmas(following) != {following.lower()}
    named = following.istitle() and not is_ordinary(following)
    return not (acts or named) or (following in (",", "") and vocabulary.sound_alike(word, new))


def _is_listed(word: str) -> bool:
    return vocabulary.is_known(word) and frequency(word) >= COMMON // 4


def _has_title(change: Change, index: int) -> bool:
    before = change.token(index - 1)
    before = change.token(index - 2) if before == "." else before
    return before.istitle() and before.lower().removesuffix(".") in _TITLES
