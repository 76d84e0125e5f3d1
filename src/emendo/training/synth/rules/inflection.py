"""Other forms of a word, right and over-regular."""

import re
from functools import lru_cache


@lru_cache(maxsize=100_000)
def lemma(word: str, part_of_speech: str) -> str | None:
    import lemminflect

    return next(iter(lemminflect.getLemma(word, part_of_speech, lemmatize_oov=False)), None)


@lru_cache(maxsize=100_000)
def inflect(word: str, part_of_speech: str, tag: str) -> str | None:
    """The form `tag` of a dictionary word, given in any form."""
    import lemminflect

    base = lemma(word, part_of_speech)
    return next(iter(lemminflect.getInflection(base, tag, inflect_oov=False)), None) if base else None


def with_s(base: str) -> str:
    if re.search("[^aeiou]y$", base):
        return base[:-1] + "ies"
    return base + ("es" if re.search("(s|x|z|ch|sh)$", base) else "s")


def with_ed(base: str) -> str:
    return base + ("d" if base.endswith("e") else "ed")


@lru_cache(maxsize=100_000)
def is_word(word: str) -> bool:
    import lemminflect

    return bool(lemminflect.getAllLemmas(word))
