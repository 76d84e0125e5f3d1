"""Finding the phrases around an edit from their words alone, with no parse."""

from collections.abc import Iterable, Set
from itertools import islice, takewhile

from emendo.corrector.reasons.forms import (
    POSSESSIVES,
    SUBJECTS,
    classes,
    is_plural,
    lemmas_of,
    verb_tags,
    wordset,
)
from emendo.corrector.reasons.site import Word
from emendo.english.function_words import ARTICLES, AUXILIARIES, is_function_word

NUMBERS = wordset("""
    two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty sixty
    seventy eighty ninety hundred thousand million
""")
DAYS = wordset("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = wordset("january february march april may june july august september october november december")
PERIODS = wordset("""
    morning afternoon evening night day week weekend month year spring summer autumn winter time
""")
LENGTHS = wordset("minutes hours days weeks months years ages")
QUESTION_WORDS = wordset("what when where which who whom whose why how")
COORDINATORS = wordset("and but or so yet nor")
SUBORDINATORS = wordset("""
    if when whenever while whilst although though because since unless once until whereas after before as
""")
LINKING = wordset("""
    however, therefore, moreover, furthermore, nevertheless, nonetheless, consequently, otherwise, instead,
    meanwhile, besides, also, thus, hence, then, anyway, indeed, first, second, third, next, now, nowadays,
    today, yesterday, tomorrow, sometimes, overall, well, yes, no, oh, ok, okay, sorry, again, still, later,
    afterwards, unfortunately, for example, for instance, of course, in fact, in addition, in conclusion,
    in general, in my opinion, in other words, on the other hand, on the contrary, as a result,
    first of all, after all, by the way, this way, as a matter of fact, as a consequence, to sum up,
    all in all, that is, what is more, for this reason, that is to say, last but not least, maybe, perhaps
""")
NOUN_OPENERS = ARTICLES | POSSESSIVES | wordset("this these those some many most all each every no")
_SUBJECTS = SUBJECTS | wordset("there everyone everybody everything someone somebody nobody nothing")
_ADVERBS = wordset("""
    not n't never ever also always often just only even still already sometimes now then all both
""")
_BEFORE_NOUNS = wordset("very most more least other few little only next last past own such")
_NOT_NOUNS = wordset("ago today tomorrow yesterday next last together away home")
_LONGEST_PHRASE = 6


def is_adverb(word: Word) -> bool:
    return word.lower in _ADVERBS or (word.lower.endswith("ly") and classes(word.lower) == {"ADV"})


def before_adverbs(word: Word) -> Word:
    """`word`, or if that is an adverb, the nearest earlier word that is none."""
    while is_adverb(word):
        word = word.previous
    return word


def is_content(word: Word) -> bool:
    return word.text[:1].isalnum() and not is_function_word(word.text)


def is_year(word: Word) -> bool:
    return word.text.isdecimal() and len(word.text) == 4 and word.text[:2] in ("18", "19", "20")


def is_one_of(word: Word, lemmas: Set[str], word_class: str = "VERB") -> bool:
    return not lemmas.isdisjoint(lemmas_of(word.lower, word_class))


def is_finite_verb(word: Word) -> bool:
    """Whether `word` is a verb with a tense, and can hardly be anything else."""
    if word.lower in AUXILIARIES:
        return word.lower not in ("be", "been", "being", "having")
    return classes(word.lower) == {"VERB"} and not verb_tags(word.lower).isdisjoint({"VBZ", "VBD", "VBP"})


def noun_after(first: Word, *, singular: bool = False) -> Word:
    """The noun of the phrase that goes on from `first` after an article. Blank if there is none."""
    noun = first.sentence.blank
    for word in islice(first.onwards(), _LONGEST_PHRASE):
        if word.text == "-" or (not noun and word.lower in _BEFORE_NOUNS) or _joins_adjectives(word):
            continue
        if word.previous.text != "-" and (
            not (is_content(word) or word.lower == "one")
            or (noun and _ends_phrase(word, noun, first, singular=singular))
        ):
            break
        if _may_be_noun(word) and word.next.text != "-":
            noun = word
    is_verb = noun == first and noun.lower.endswith("ing") and noun.next.lower in NOUN_OPENERS
    return first.sentence.blank if is_verb or _may_modify(noun) else noun


def _may_modify(word: Word) -> bool:
    """Whether a word may belong to a later noun: `a brand new car` looks like `gave a boy fresh water`."""
    later = word.next.next
    return (
        "ADJ" in classes(word.next.lower)
        and is_content(word.next)
        and is_content(later)
        and _may_be_noun(later)
    )


def _joins_adjectives(word: Word) -> bool:
    beside = (word.previous, word.next)
    joins = word.lower in ("and", ",") and all("ADJ" in classes(each.lower) for each in beside)
    return joins and is_content(word.next.next)


def _may_be_noun(word: Word) -> bool:
    known = classes(word.lower)
    is_subject = "VBZ" in verb_tags(word.lower) and is_finite_verb(word.next)
    return "NOUN" in known or not known or word.lower.endswith("ing") or is_subject


def _ends_phrase(word: Word, noun: Word, first: Word, *, singular: bool) -> bool:
    """Whether `word` is no part of the phrase from `first`, whose last noun so far is `noun`."""
    tags = verb_tags(word.lower)
    if word.lower in NUMBERS and "ADJ" not in classes(noun.lower):
        return True
    if "VBZ" in tags and (singular or _reads_as_verb(word, first)):
        return True
    if is_plural(noun.lower) and noun.text.islower() and tags and not singular:
        return True
    is_other = word.lower in _NOT_NOUNS or not _may_be_noun(word) or word.lower.endswith(("ing", "ed"))
    return is_other and ("ADJ" not in classes(noun.lower) or word.lower in _NOT_NOUNS)


def _reads_as_verb(word: Word, first: Word) -> bool:
    """Whether a word such as `works` is the verb after the phrase from `first`, and not its plural noun."""
    following = word.next
    if following.lower in NOUN_OPENERS | wordset("me you him it us them"):
        return True
    start = first.previous if first.previous.lower in NOUN_OPENERS else first
    is_subject = start.opens_clause or start.previous.lower in wordset("that if when because") | {","}
    is_adjective = word.previous == first and "ADJ" in classes(first.lower)
    return (
        is_subject
        and not is_adjective
        and following.lower not in ("of", "and", "that", ",")
        and not verb_tags(following.lower)
    )


def subject_and_verb(first: Word) -> bool:
    """Whether a clause plainly starts at `first`: a subject, and soon after it a verb."""
    while is_adverb(first) and first.lower not in ("all", "both"):
        first = first.next
    following = first.next
    while is_adverb(following):
        following = following.next
    if first.lower in _SUBJECTS:
        return (
            first.lower in ("i", "he", "she", "we", "they")
            or is_finite_verb(following)
            or bool(verb_tags(following.lower) - {"VBG"})
        )
    if first.lower in ("this", "that") and (is_finite_verb(following) or "VBZ" in verb_tags(following.lower)):
        return True
    noun = noun_after(first.next if first.lower in NOUN_OPENERS else first)
    return bool(noun) and is_finite_verb(noun.next.next if is_adverb(noun.next) else noun.next)


def starts_clause(first: Word) -> bool:
    """Like `subject_and_verb`, but a linking phrase or a word such as `if` may come first."""
    if subject_and_verb(first) or first.lower == "please":
        return True
    last = phrase_at(first, LINKING | SUBORDINATORS)
    return bool(last) and subject_and_verb(last.next.next if last.next.text == "," else last.next)


def shows_clause(words: Iterable[Word]) -> bool:
    """Whether one of `words` is plainly the subject or the verb of a clause."""
    return any(word.lower in SUBJECTS or is_finite_verb(word) for word in words)


def since_comma(last: Word) -> list[Word]:
    """The words up to `last`, from the comma before it or the start of its clause."""
    return list(takewhile(lambda word: word.text != ",", last.backwards()))[::-1]


def phrase_at(word: Word, phrases: Set[str], *, backwards: bool = False) -> Word:
    """The other end of the longest of `phrases` that starts at `word`, or ends there. Blank if none does."""
    words = list(islice(word.backwards() if backwards else word.onwards(), _LONGEST_PHRASE))
    for size in range(len(words), 0, -1):
        own = words[:size][::-1] if backwards else words[:size]
        if " ".join(each.lower for each in own) in phrases:
            return words[size - 1]
    return word.sentence.blank


def phrase_around(first: Word, last: Word, phrases: Set[str]) -> str:
    """The text of one of `phrases` that holds all of `first` to `last`, or ""."""
    for start in islice(first.backwards(), _LONGEST_PHRASE):
        if (end := phrase_at(start, phrases)) and end.position >= last.position:
            return start.through(end)
    return ""
