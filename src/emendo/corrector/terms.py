"""A word that a document or its project repeats, or uses in code, is a term and no slip.

This applies after the systems, so that a sentence's proposals depend on nothing but the sentence.
"""

from rapidfuzz.distance import OSA

from emendo.corrector.document_words import OFTEN, DocumentWords
from emendo.corrector.vetoes.change import Change
from emendo.english.frequency import COMMON, EVERYDAY, frequency, is_known, is_misspelling
from emendo.english.inflections import inflect
from emendo.english.likeness import bases
from emendo.english.slip_kinds import cheapest_slips

_SHORTEST = 3  # letters; shorter tokens occur by chance, as the halves of contractions do
# Slips that a writer makes again and again, and that terms are not made by: `kettel`, `untill`, `polution`.
_HABITS = frozenset({"swapped", "doubled", "undoubled"})
_LONG = 8  # letters; a term this long is seldom one slip away from another word


def alters_term(change: Change, document: DocumentWords, *, sure: bool) -> bool:
    """Whether a change respells, splits or capitalises a rare word that the document shows to be meant.

    Two occurrences outweigh a suggestion, and three a change that is `sure`. Such a word may still be
    inflected. A known misspelling is no term, however often it comes. Other files speak only for an unknown
    word, since their use of a real one says little about this place.
    """
    if not change.new:
        return False
    lexicon, lowered = change.lexicon, [token.lower() for token in change.new]
    repeats = OFTEN if sure else 2
    for word in change.old:
        if len(word) < _SHORTEST or not word.isalpha() or word in change.new or is_misspelling(word, lexicon):
            continue
        count = max(frequency(base, lexicon) for base in bases(word))
        if word.lower() in lowered:
            is_meant = word.islower() and count < EVERYDAY and document.is_in_code_here(word)
        elif count >= COMMON or any(_is_form_or_habit(change, word, new) for new in lowered):
            is_meant = False
        elif is_known(word, lexicon):
            is_meant = _uses_of_any_form(word, document) >= repeats or document.is_in_code_here(word)
        else:
            is_meant = document.count(word) >= repeats or document.is_in_code(word)
        if is_meant:
            return True
    return False


def may_be_misspelt_throughout(change: Change, document: DocumentWords) -> bool:
    """Whether a repeated word may be no term but a spelling that its writer believes in, as `descretion` is.

    Terms differ from words mostly at their ends, as `healthz` and `reviewee` do.
    """
    if len(change.old) != 1 or len(change.new) != 1:
        return False
    word, new = change.old[0], change.new[0]
    if len(word) < _LONG or word[-1] != new[-1] or is_known(word, change.lexicon):
        return False
    return word.islower() and not document.is_in_code(word) and OSA.distance(word, new) == 1


def _uses_of_any_form(word: str, document: DocumentWords) -> int:
    """`shard`, `sharded` and `sharding` speak for each other."""
    verbs = (form for base in bases(word) for tag in ("VBD", "VBG") for form in inflect(base, tag))
    return sum(map(document.count_here, {form.removesuffix("s") for form in (*bases(word), *verbs)}))


def _is_form_or_habit(change: Change, word: str, new: str) -> bool:
    """Whether `new` is an inflection of `word`, or `word` is unknown and a habitual slip for `new`."""
    if not bases(word).isdisjoint(bases(new)) or word.lower().removesuffix("s") == new.removesuffix("s"):
        return True
    if len(word) < 5 or is_known(word, change.lexicon):
        return False
    _, slips = cheapest_slips(word.lower(), new, 1)
    return bool(slips) and _HABITS.issuperset(slips)
