"""The slips of fluent writers: one or two in a sentence that is otherwise right.

They come from typing and editing rather than from not knowing English, so they are made from the lexicon
and the sentence itself, with no list of confusable words.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random

from rapidfuzz.distance import OSA

from emendo.edits import Annotated, Edit, Tokens
from emendo.english import inflections
from emendo.english.known_words import KnownWords
from emendo.english.slips import slip_cost
from emendo.english.sounds import sound
from emendo.english.words import CLITICS
from emendo.text import PLACEHOLDER, is_literal, tokenize
from emendo.training.synth.fragments import as_in_documents, contracted
from emendo.training.synth.homophones import Homophones
from emendo.training.synth.rules import nouns, punctuation, verbs, wording
from emendo.training.synth.rules.inflection import inflect
from emendo.training.synth.rules.site import Rule, Site
from emendo.training.synth.rules.spelling import misspell
from emendo.training.synth.slips import corrupt, touch

Make = Callable[[Site], Edit | None]

_SLIPS_IN_A_SENTENCE = {0: 0.12, 1: 0.48, 2: 0.4}
_RECAST = 0.4  # the share of sentences that gain code or become fragments
_CONTRACTED = 0.4  # of the others, the share that are contracted, as in a message
_COMMON = -14.5  # the log frequency from which a word is typed by mistake: once in two million words
_FUNCTION_TAGS = {"DT": "DET", "IN": "PREP", "TO": "PART", "CC": "CONJ", "PRP": "PRON", "MD": "VERB"}
_FUNCTION_TAGS |= {"PRP$": "DET", "WDT": "PRON", "EX": "PRON", "RP": "PART"}
_VERB_TAGS = ("VB", "VBZ", "VBG", "VBN")
_STEM = 5  # letters that the words of one family share


class FluentSlips:
    def __init__(self, lexicon: KnownWords) -> None:
        self._lexicon = lexicon
        self._real_neighbours = lru_cache(maxsize=1 << 15)(self._find_real_neighbours)
        common = sorted(word for word in lexicon.counts if word.islower() and self._is_common(word))
        self._homophones = Homophones(common)
        self._families: dict[str, list[str]] = {}
        for word in common:
            self._families.setdefault(word[:_STEM], []).append(word)
        self._kinds: dict[Make, float] = {  # each with its share
            self._another_word: 25,
            _dropped_word: 13,
            _any_of(nouns.missing_article): 6,
            _any_of(nouns.extra_article): 2,
            _any_of(punctuation.missing_comma, punctuation.missing_comma_beside_aside): 7,
            self._misspelling: 8,
            _any_of(verbs.agreement, verbs.missing_third_person): 8,
            _wrong_verb_form: 7,
            _any_of(nouns.singular_for_plural): 7,
            _any_of(nouns.plural_for_singular, nouns.wrong_determiner): 6,
            _wrong_indefinite_article: 3,
            _apostrophe: 6,
            _any_of(punctuation.possessive_for_plural, punctuation.plural_for_possessive): 2,
            self._wrong_word_class: 4,
            self._moved_space: 3,
            _doubled: 3,
            _leftover: 7,
            _swapped: 2,
            _any_of(wording.sound_alike, verbs.of_for_have): 6,
        }

    def make_errors(self, tokens: Tokens, tags: Tokens, random: Random, given: Sequence[Edit]) -> Annotated:
        """A clean sentence with its slips. The first is one of those `given`, if there are any."""
        slips = list(given[:1])
        if not slips and random.random() < _RECAST:
            tokens, tags = as_in_documents(tokens, tags, random)
        elif not slips and random.random() < _CONTRACTED:
            tokens = contracted(tokens, tags)
        (wanted,) = random.choices(list(_SLIPS_IN_A_SENTENCE), list(_SLIPS_IN_A_SENTENCE.values()))
        wanted = min(wanted, len(tokens) // 8 + (len(tokens) > 3 or random.random() < 0.2))
        places = [at for at, token in enumerate(tokens) if not _is_code(token)]
        for make in random.choices(list(self._kinds), list(self._kinds.values()), k=6):
            if len(slips) >= wanted:
                break
            for index in random.sample(places, len(places)):
                slip = make(Site(tokens, tags, index, random))
                if slip and _fits(slip, tokens, slips) and not _is_other_mood(slip, tokens, tags):
                    slips.append(slip)
                    break
        return corrupt(tokens, slips)

    def _is_common(self, word: str) -> bool:
        return word in self._lexicon.dictionary and self._lexicon.log_frequency(word) > _COMMON

    def _another_word(self, site: Site) -> Edit | None:
        """A real word one letter or one sound away: `form` for `from`."""
        if not site.word().isalpha() or site.tag() in ("NNP", "NNPS"):
            return None
        words, weights = self._real_neighbours(site.word())
        # The commonest words would otherwise take nearly all the slips.
        rarity = min(1.0, math.exp(-0.2 * (self._lexicon.log_frequency(site.word()) + 9)))
        if not words or not site.chance(rarity * min(1.0, sum(weights) ** 0.5)):
            return None
        return site.write(site.random.choices(words, weights)[0], "SPELL")

    def _find_real_neighbours(self, word: str) -> tuple[list[str], list[float]]:
        """Those that are no form of `word` in any dialect, weighted by kind of slip and by frequency."""
        own = {word, *inflections.lemmas(word)}
        own |= {
            self._lexicon.dialect_variant(each, dialect) or each for each in own for dialect in ("us", "gb")
        }
        found = {}
        homophones = self._homophones.of(word)
        for other in dict.fromkeys([*self._lexicon.candidates(word, 2 if len(word) > 3 else 1), *homophones]):
            usable = self._is_common(other) and other.islower() and (len(other) > 1 or other == "a")
            if not usable or not own.isdisjoint({other, *inflections.lemmas(other)}):
                continue
            one_slip, sounds_alike = OSA.distance(word, other) == 1, sound(word) == sound(other)
            if one_slip or other in homophones or (sounds_alike and min(len(word), len(other)) > 4):
                cost = min(
                    slip_cost(other, word) - 1.5 * sounds_alike, 2 if other in homophones else math.inf
                )
                found[other] = math.exp(0.25 * (self._lexicon.log_frequency(other) + 10) - 0.6 * (cost - 4))
        return list(found), list(found.values())

    def _misspelling(self, site: Site) -> Edit | None:
        word = site.word()
        if not (word.isascii() and word.isalpha() and len(word) > 2 and word in self._lexicon.dictionary):
            return None
        wrong = misspell(word, site.random)
        if len(wrong) > 7 and site.chance(0.1):
            wrong = misspell(wrong, site.random)
        if self._lexicon.knows(wrong) or not site.chance(len(word) / 9):
            return None
        return site.write(wrong.upper() if site.text().isupper() else wrong, "SPELL")

    def _wrong_word_class(self, site: Site) -> Edit | None:
        """A relative with another ending: `necessarily` for `necessary`."""
        word = site.word()
        if len(word) < _STEM or not site.tag().startswith(("JJ", "RB", "NN", "VB")) or "NNP" in site.tag():
            return None
        relatives = [
            other
            for other in self._families.get(word[:_STEM], ())
            if OSA.distance(word, other) <= 3
            and {*inflections.lemmas(other)}.isdisjoint(inflections.lemmas(word))
        ]
        if not relatives or not site.chance(1 if site.tag() in ("JJ", "RB") else 0.4):
            return None
        weights = [4.0 ** -OSA.distance(word, other) for other in relatives]
        return site.write(site.random.choices(relatives, weights)[0], "MORPH")

    def _moved_space(self, site: Site) -> Edit | None:
        """A word split into two words, two joined, or a space typed a letter early or late."""
        word, following = site.text(), site.text(1)
        if not (word.isalpha() and word[1:].islower()):
            return None
        halves = [f"{word[:at]} {word[at:]}" for at in range(2, len(word) - 1)]
        halves = [each for each in halves if all(map(self._is_common, each.lower().split()))]
        if word.startswith("al") and len(word) > 5 and self._is_common(word[2:]):
            halves.append(f"all {word[2:]}")
        if halves:
            return site.write(site.random.choice(halves), "ORTH")
        if following.isalpha() and self._is_common(word.lower() + following):  # `maybe` for `may be`
            return site.write(word + following, "ORTH", length=2)
        if not (following.isalpha() and following.islower() and site.chance(0.12)):
            return None
        shifted = (f"{word[:-1]} {word[-1]}{following}", f"{word}{following[0]} {following[1:]}")
        return site.write(
            word + following if site.chance(0.8) else site.random.choice(shifted), "ORTH", length=2
        )


def _any_of(*rules: Rule) -> Make:
    """One of the rules that make learners' errors, where fluent writers make the same."""

    def make(site: Site) -> Edit | None:
        suited = [rule for rule in rules if not rule.tags or site.tag() in rule.tags]
        return site.random.choice(suited).make(site) if suited else None

    return make


def _category(site: Site) -> str | None:
    """The class of a function word, auxiliaries included. None for other tokens."""
    if site.tag().startswith("VB") and {"be", "have", "do"}.intersection(inflections.lemmas(site.word())):
        return "VERB"
    return _FUNCTION_TAGS.get(site.tag()) if site.word().isalpha() else None


def _dropped_word(site: Site) -> Edit | None:
    if not (category := _category(site)) or site.text(1) in CLITICS or "-" in (site.text(-1), site.text(1)):
        return None
    head = site.after("JJ", "VBN", "RB", "HYPH")
    # Without these, the sentence is often still right.
    optional = (
        site.word() == "that" or site.tag() in ("MD", "RP") or (category == "DET" and site.tag(head) != "NN")
    )
    return site.drop(category) if site.chance(0.1 if optional else 0.5 if category == "DET" else 1) else None


def _wrong_verb_form(site: Site) -> Edit | None:
    if site.tag() not in _VERB_TAGS or not site.word().isalpha() or site.text(1) == "n't":
        return None
    tag = "VB" if site.tag() != "VB" and site.chance(0.5) else site.random.choice(_VERB_TAGS)
    return site.write(inflect(site.word(), "VERB", tag), "VERB:FORM")


def _wrong_indefinite_article(site: Site) -> Edit | None:
    if site.tag() != "DT" or site.text(1) == PLACEHOLDER:
        return None
    return site.write({"a": "an", "an": "a"}.get(site.word()), "DET")


def _apostrophe(site: Site) -> Edit | None:
    """Left out, put in the wrong place, or put into a possessive pronoun."""
    if site.word() in ("its", "whose", "yours", "ours", "theirs"):
        return site.write(f"{site.word().removesuffix('e')[:-1]} 's", "NOUN:POSS")
    if site.text(1) not in CLITICS or not site.word().isalpha() or site.tag(1) == "POS":
        return None
    letters = site.text() + site.text(1).replace("'", "")
    if site.chance(0.7) and (possessive := wording.possessive_for_contraction.make(site)):
        return possessive
    if site.text(1) != "'s" and site.chance(0.2):
        at = len(letters) - (2 if site.text(1) == "n't" else 1)
        letters = f"{letters[:at]}'{letters[at:]}"
    return site.write(" ".join(tokenize(letters)), "CONTR", length=2)


def _doubled(site: Site) -> Edit | None:
    if not site.word().isalpha() or not site.chance(1 if _category(site) else 0.12):
        return None
    words = [site.text(), site.text(1)] if site.word(1).isalpha() and site.chance(0.12) else [site.text()]
    again = (words[0] if site.index else words[0].lower(), *words[1:])
    end = site.index + len(words)
    return Edit(end, end, again, f"U:{_category(site) or 'OTHER'}")


def _leftover(site: Site) -> Edit | None:
    """What rewording leaves behind: a word that was moved, or a function word beside its successor."""
    if not site.index or not site.word().isalpha() or site.text(-1) == "-":
        return None
    if site.chance(0.3):  # `can also can`, `are also are`
        moved = site.tag(1) == "RB" and site.word(1).isalpha() and site.word(2).isalpha()
        if moved or (site.tag() == "RB" and site.tag(1).startswith(("VB", "MD")) and site.word(2).isalpha()):
            return Edit(site.index + 2, site.index + 2, (site.text(),), "U:OTHER")
    others = [Site(site.tokens, site.tags, at, site.random) for at in range(len(site.tokens))]
    others = [
        other for other in others if _category(other) and other.word() not in (site.word(), site.word(-1))
    ]
    alike = [other for other in others if _category(other) == _category(site)]
    if not (alike or others) or not site.chance(0.5 if alike else 0.1):
        return None
    stray = site.random.choice(alike or others)
    return site.insert(stray.text() if stray.text() == "I" else stray.word(), _category(stray) or "OTHER")


def _swapped(site: Site) -> Edit | None:
    first, second = site.text(), site.text(1)
    if not (site.index and first.isalpha() and second.isalpha() and _category(site)) or site.tag(1) == "RB":
        return None
    return site.write(f"{second} {first}", "WO", length=2, recase=False)


def _is_code(token: str) -> bool:
    return token == PLACEHOLDER or is_literal(token)


def _is_other_mood(slip: Edit, tokens: Tokens, tags: Tokens) -> bool:
    """Whether it only turns `Return the row` into `Returns the row`, or back. Both are right in a comment."""
    if slip.start or len(slip.replacement) != 1 or tags[0] not in ("VB", "VBZ"):
        return False
    return slip.replacement[0].lower() in (inflect(tokens[0].lower(), "VERB", tag) for tag in ("VB", "VBZ"))


def _fits(slip: Edit, tokens: Tokens, others: Sequence[Edit]) -> bool:
    """Whether `slip` leaves code alone, stays apart from the `others`, and leaves something to read."""
    changed = tokens[slip.start : slip.end]
    whole = len(changed) == len(tokens) and not slip.replacement
    return not (
        whole or any(map(_is_code, changed)) or any(touch(slip.start, slip.end, each) for each in others)
    )
