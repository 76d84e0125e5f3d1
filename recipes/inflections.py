"""List the regular nouns and verbs that lemminflect's tables lack, such as `plugin` and `refactor`."""

import argparse
import gzip
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from workspace import Workspace

from emendo.english.function_words import is_function_word
from emendo.english.inflections import SUPPLEMENT, lemmas
from emendo.systems.lexicon import Lexicon
from emendo.training.synth.rules.inflection import with_s

# The words after which a form is likely to stand. Its spelling alone would make `news` the plural of `new`.
_CUES = {
    "singular": "a|an|each|every|another|this|the",
    "plural": "two|three|several|many|multiple|these|those|other|some|all|of|the",
    "infinitive": "to|can|will|must|should",
    "participle": "be|been|being|is|are|was|were",
}


def after_cues(paths: Iterable[Path]) -> dict[str, Counter[str]]:
    """For each form, how often each word follows one of its cues."""
    counts = {form: Counter[str]() for form in _CUES}
    for path in paths:
        text = gzip.decompress(path.read_bytes()).decode()
        for form, cues in _CUES.items():
            counts[form].update(re.findall(rf" (?:{cues}) (?=([a-z]{{3,}})[ ,.])", text))
    return counts


def nouns(seen: dict[str, Counter[str]], lexicon: Lexicon) -> Iterator[str]:
    for noun in seen["singular"]:
        plural = with_s(noun)
        if lemmas(plural, "NOUN") or is_function_word(noun) or lemmas(noun, "NOUN") not in ((), (noun,)):
            continue
        # `a political` and `a rising` prove little, and nor does `all goes`.
        is_modifier = bool(lemmas(noun)) and not lemmas(noun, "NOUN") and lemmas(noun, "VERB") != (noun,)
        is_odd = noun.endswith("ic") or not re.search("[aeiouy]", noun)  # `genomics`, `https`
        is_seen = min(seen["singular"][noun], seen["plural"][plural]) >= (8 if lemmas(plural) else 1)
        if is_seen and not (is_modifier or is_odd) and all(map(lexicon.lists, (noun, plural))):
            yield f"{noun},noun,{plural}"


def verbs(seen: dict[str, Counter[str]], lexicon: Lexicon) -> Iterator[str]:
    for verb in seen["infinitive"]:
        if is_function_word(verb) or verb + "e" in seen["infinitive"]:  # `themed` is not from `them`
            continue
        for stem in (verb.removesuffix("e"), verb + verb[-1]):
            past = re.sub("(?<=[^aeiou])y$", "i", stem) + "ed"
            forms = verb, past, stem + "ing"
            is_new = not any(lemmas(form, "VERB") for form in forms)
            if is_new and seen["participle"][past] and all(map(lexicon.lists, forms)):
                yield f"{verb},verb,{past},,{stem}ing,{with_s(verb)}"
                break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    seen = after_cues(Workspace(parser.parse_args().data, Path()).sources("clean-text/"))
    SUPPLEMENT.write_bytes(b"")  # so that `lemmas` knows lemminflect's words alone
    rows = sorted([*nouns(seen, Lexicon.load()), *verbs(seen, Lexicon.load())])
    SUPPLEMENT.write_bytes("".join(f"{row}\n" for row in rows).encode())
    print(f"{len(rows):,} words in {SUPPLEMENT}")


if __name__ == "__main__":
    main()
