"""Reasons about how a word is written: its letters, endings, capitals and spaces."""

from emendo.corrector.reasons.forms import DO, MODALS, SUBJECTS, is_plural, regular_ending, verb_tags, wordset
from emendo.corrector.reasons.phrases import DAYS, MONTHS, before_adverbs, is_content
from emendo.corrector.reasons.site import Site, repeats_neighbours
from emendo.corrector.reasons.wording import Reason, because
from emendo.english.frequency import is_known, is_ordinary
from emendo.english.function_words import AUXILIARIES, DETERMINERS, PREPOSITIONS, PRONOUNS
from emendo.english.inflections import lemmas
from emendo.english.likeness import same_family, slips_between, sound_alike
from emendo.text.joining import detokenize

_MISSPELT = "%s looks like a misspelling of %s."
_SAME_IN_THE_PLURAL = wordset("aircraft data deer fish salmon series sheep species")
_BEFORE_VERBS = MODALS | SUBJECTS | DO | wordset("to please 's")
_PARTICLES = wordset("up down in out on off over back")


def doubled_word(site: Site) -> Reason | None:
    if repeats_neighbours(site.source, site.edit):
        return because("doubled-word", "%s is written twice; once is enough.", detokenize(site.old))
    return None


def capitals(site: Site) -> Reason | None:
    if site.was != site.now:
        return None
    old, new = detokenize(site.old), detokenize(site.new)
    if new == "I":
        return because("capital-i", "The pronoun %s is always a capital.", new)
    if new.islower():
        return because(
            "capitals", "Here %s is not a name and opens no sentence, so it needs no capital.", new
        )
    if not new.istitle() or not old.islower():
        return because("capital-in-name", "The usual capitals for %s are %s.", old, new)
    if site.first.opens_clause and site.before.text not in ("(", ":", ";"):
        return because("capital-at-start", "A sentence starts with a capital: %s.", new)
    if site.now.removesuffix("s") in DAYS or site.now in MONTHS:
        return because("capital-in-name", "Days and months take a capital: %s.", new)
    if site.now.endswith(("ish", "ese", "an", "ans", "ench")) and not is_ordinary(new, site.lexicon):
        return because("capital-in-name", "Names, nationalities and languages take a capital: %s.", new)
    if not is_ordinary(new, site.lexicon):
        return because("capital-in-name", "%s is a name, or comes from one, so it takes a capital.", new)
    if not is_content(site.first) or not site.before.text.isalnum():
        return None
    first, last = site.first, site.last
    while first.previous.text.istitle() and is_content(first.previous) and not first.previous.opens_clause:
        first = first.previous
    while last.next.text.istitle() and is_content(last.next):
        last = last.next
    if first != last:
        return because(
            "capital-in-name", "Each main word of a name or title takes a capital: %s.", first.through(last)
        )
    return because("capital-in-name", "%s is a name here, or part of one, so it takes a capital.", new)


def one_word_or_two(site: Site) -> Reason | None:
    if site.was.replace(" ", "") != site.now.replace(" ", "") or len(site.old) == len(site.new):
        return None
    if not "".join(site.new).isalnum():
        return None
    old, new = " ".join(site.old), detokenize(site.new)
    if " " not in new:
        return because("one-word-or-two", "%s is written as one word here, not as %s.", new, old)
    first, *rest = site.now.split()
    if (
        rest[0] in _PARTICLES
        and "VB" in verb_tags(first)
        and (site.first.opens_clause or before_adverbs(site.before).lower in _BEFORE_VERBS)
    ):
        return because("one-word-or-two", "As a verb, %s is written as two words.", new)
    return because("one-word-or-two", "%s is written as separate words here, not as %s.", new, old)


def ending(site: Site) -> Reason | None:
    """A regular ending on a word that is irregular, or whose spelling changes before the ending."""
    made = site.swaps and site.was != site.now and regular_ending(site.was, site.now)
    if not made or (is_known(site.was, site.lexicon) and site.was not in ("peoples", "mens")):
        return None
    word_class, lemma, ending = made
    new = site.corrected
    if site.now == lemma + lemma[-1] + ending:
        return because("word-endings", f"%s doubles its last letter before -{ending}: %s.", lemma, new)
    if lemma.endswith("y") and site.now in (f"{lemma[:-1]}i{ending}", f"{lemma[:-1]}ie{ending}"):
        return because("word-endings", "The y of %s becomes i before this ending: %s.", lemma, new)
    if lemma.endswith("e") and site.now == lemma[:-1] + ending:
        return because("word-endings", f"%s drops its final e before -{ending}: %s.", lemma, new)
    if site.now == f"{lemma}es":
        return because("word-endings", "%s takes -es, not -s: %s.", lemma, new)
    if site.now == lemma + ending or ending == "ing":
        return None
    if word_class == "ADJ":
        return because("comparison", "%s is irregular: use %s.", lemma, new)
    if word_class == "VERB":
        return because("irregular-verb", "%s is irregular: use %s, not %s.", lemma, new, site.written)
    if site.now == lemma and not is_plural(lemma) and lemma not in _SAME_IN_THE_PLURAL:
        return because("uncountable-noun", "%s is uncountable here, so it has no plural.", new)
    if site.was == f"{site.now}s":
        return because("irregular-plural", "%s is already plural, so it takes no -s.", new)
    return because("irregular-plural", "%s has an irregular plural: %s.", lemma, new)


def misspelling(site: Site) -> Reason | None:
    if len(site.old) != 1 or not site.new or not site.was.isalpha() or is_known(site.old[0], site.lexicon):
        return None
    slips = slips_between(site.was, site.now)
    if slips > max(len(site.now) // 2, 1) and not sound_alike(site.was, site.now):
        return None
    has_its_ending = site.was[-2:] == site.now[-2:]  # then only the spelling is wrong, as in `remaing`
    for lemma in lemmas(site.corrected) if site.swaps and not has_its_ending else ():
        if slips_between(site.was, lemma) < slips:
            template = "%s looks like a misspelling of %s, and the form needed here is %s."
            return because("spelling", template, site.written, lemma, site.corrected)
    return because("spelling", _MISSPELT, site.written, site.corrected)


def slip(site: Site) -> Reason | None:
    """One real word in place of another that is spelt or spoken almost alike."""
    pair = {site.was, site.now}
    of_a_kind = any(
        pair <= words for words in (PREPOSITIONS, DETERMINERS, PRONOUNS, AUXILIARIES, {"here", "there"})
    )
    if not (site.swaps and all(map(str.isalpha, pair))) or of_a_kind or same_family(site.was, site.now):
        return None
    if site.now in (
        site.lexicon.dialect_variant(site.was, "us"),
        site.lexicon.dialect_variant(site.was, "gb"),
    ):
        return None
    slips = slips_between(site.was, site.now)
    if not is_ordinary(site.was, site.lexicon) and slips <= 2:
        return because("spelling", _MISSPELT, site.written, site.corrected)
    if slips == 1 or (slips == 2 and len(site.now) > 3 and sound_alike(site.was, site.now)):
        return because("mistyped-word", "%s looks like a slip for %s.", site.written, site.corrected)
    return None
