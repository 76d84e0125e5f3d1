"""Whole sentences recast as the readers deliver documentation: headings, list items, and code as `X`.

Clean corpora hold whole sentences only. A model that has seen nothing else adds articles and verbs to these.
"""

import re
from collections.abc import Callable
from random import Random

from emendo.edits import Tokens
from emendo.english.words import SPELT_OUT
from emendo.text import PLACEHOLDER, is_literal
from emendo.training.synth.rules.inflection import inflect

Tagged = list[tuple[str, str]]  # tokens, each with its Penn Treebank tag

_CODE = (PLACEHOLDER, "NNP")
# Phrases are found in a string with a letter for each token: d determiner, j modifier, n noun, and so on.
_LETTERS = {"DT": "d", "PRP$": "d", "JJ": "j", "VBN": "j", "HYPH": "j", "IN": "p", "VBG": "g", "VB": "v"}
_LETTERS |= dict.fromkeys(("NN", "NNS"), "n") | dict.fromkeys(("NNP", "NNPS"), "N") | {"VBZ": "z", "CC": "c"}
_NOUN_PHRASE = "d?j*[nN]+"
_LONG_PHRASE = re.compile(rf"[gv]?{_NOUN_PHRASE}(?:[pc]{_NOUN_PHRASE}){{0,2}}(?![jnN])")
_CLITICS = {verb: clitic for clitic, verb in SPELT_OUT.items()} | {"is": "'s", "would": "'d"}
_NEGATED = ("do", "does", "did", "is", "are", "was", "were", "has", "have", "could", "should", "would")
_AUXILIARIES = ("be", "is", "have", "has", "do", "does")
_TYPES = ("string", "number", "boolean", "Object", "int", "str", "optional", "required", PLACEHOLDER)


def as_in_documents(tokens: Tokens, tags: Tokens, random: Random) -> tuple[Tokens, Tokens]:
    """The sentence with code in it, or a fragment made from it, or both."""
    sentence = list(zip(tokens, tags, strict=True))
    if random.random() < 0.55:
        recast = random.choices(list(_SHAPES), list(_SHAPES.values()))[0]
        sentence = recast(sentence, random) or sentence
    if random.random() < 0.7:
        sentence = _with_code(sentence, random)
    return tuple(token for token, _ in sentence), tuple(tag for _, tag in sentence)


def contracted(tokens: Tokens, tags: Tokens) -> Tokens:
    """`you 're` for `you are`. Edited text has few contractions, and messages have many slips in them."""
    shortened = list(tokens)
    for at in range(1, len(tokens) - 1):
        before, word, following = tokens[at - 1 : at + 2]
        if not following.isalpha() or not before.isalpha():
            continue
        if word == "not" and before in _NEGATED and shortened[at - 1] == before:
            shortened[at] = "n't"
        elif tags[at - 1] in ("PRP", "EX") and (word != "have" or tags[at + 1] == "VBN"):
            shortened[at] = _CLITICS.get(word, word)
    return tuple(shortened)


def _with_code(sentence: Tagged, random: Random) -> Tagged:
    """Some noun phrases become `X`, or are named by it, as in `the X option`."""
    sentence = [_CODE if is_literal(token) else (token, tag) for token, tag in sentence]
    phrases = list(re.finditer(_NOUN_PHRASE, _letters(sentence)))
    for phrase in sorted(random.sample(phrases, min(len(phrases), 2)), key=lambda each: -each.start()):
        start, end = phrase.span()
        if end - start == len(sentence):
            continue
        if phrase[0][0] == "d" and phrase[0][-1] == "n" and random.random() < 0.5:
            sentence[start + 1 : end - 1] = [_CODE]
        elif phrase[0][-1] == "N" or random.random() < 0.6:
            sentence[start:end] = [_CODE]
    return sentence


def _heading(sentence: Tagged, random: Random) -> Tagged:
    """A phrase on its own, as in a heading or a table's cell. It may drop its articles."""
    phrases = list(_LONG_PHRASE.finditer(_letters(sentence)))
    if not phrases:
        return []
    phrase = sentence[slice(*random.choice(phrases).span())]
    terse = random.random() < 0.4
    phrase = [each for at, each in enumerate(phrase) if not (_is_article(each[0]) and (terse or not at))]
    if random.random() < 0.3:
        return [(token if tag in ("DT", "IN", "CC") else _capital(token), tag) for token, tag in phrase]
    return _opened(phrase) if random.random() < 0.8 else phrase


def _list_item(sentence: Tagged, random: Random) -> Tagged:
    """No final stop, and at times no subject: `Returns the first row`."""
    letters = _letters(sentence)
    subject = re.match(rf"(?:{_NOUN_PHRASE}|.)(?=z)", letters)
    if subject and sentence[subject.end()][0] not in ("is", "has", "'s") and random.random() < 0.7:
        return _opened(sentence[subject.end() : len(sentence) - random.randrange(2)])
    return sentence[:-1]


def _summary(sentence: Tagged, random: Random) -> Tagged:
    """What a function does, as its docstring says it: `Uses the first row .`"""
    verbs = [
        found.start()
        for found in re.finditer(rf"[vz](?={_NOUN_PHRASE})", _letters(sentence))
        if sentence[found.start()][0].isalpha() and sentence[found.start()][0].lower() not in _AUXILIARIES
    ]
    if not verbs:
        return []
    (verb, _), *rest = sentence[verbs[-1] : len(sentence) - (random.random() < 0.3)]
    third_person = inflect(verb.lower(), "VERB", "VBZ")
    return _opened([(third_person, "VBZ"), *rest]) if third_person else []


def _cut_short(sentence: Tagged, random: Random) -> Tagged:
    """The lead-in to a list or a code block: `You can install it with`."""
    cuts = [found.end() for found in re.finditer(rf"[pvgz](?={_NOUN_PHRASE})", _letters(sentence))]
    cuts = [cut for cut in cuts if cut > 2]
    colon = [(":", ":")] * (random.random() < 0.65)
    return sentence[: random.choice(cuts) if cuts and random.random() < 0.7 else -1] + colon


def _reference_entry(sentence: Tagged, random: Random) -> Tagged:
    """A parameter and what it means: `X { string } Path to config file .`"""
    opening, closing = random.choice([("{", "}"), ("(", ")"), ("<", ">")])
    kind = [(opening, "-LRB-"), (random.choice(_TYPES), "NNP"), (closing, "-RRB-")]
    links: list[Tagged] = [kind, [*kind, (":", ":")], [(":", ":")], [("-", ":")]]
    name = [_CODE, *random.choice(links)]
    meaning = random.choice([_heading, _heading, _list_item])(sentence, random)
    stop = [(".", ".")] * (bool(meaning) and meaning[-1][1] != "." and random.random() < 0.7)
    return meaning and name + meaning + stop


_SHAPES: dict[Callable[[Tagged, Random], Tagged], int] = {
    _heading: 3,
    _list_item: 3,
    _summary: 2,
    _cut_short: 3,
    _reference_entry: 2,
}


def _letters(sentence: Tagged) -> str:
    return "".join(_LETTERS.get(tag, ".") for _, tag in sentence)


def _is_article(token: str) -> bool:
    return token.lower() in ("a", "an", "the")


def _capital(token: str) -> str:
    return token[:1].upper() + token[1:]


def _opened(words: Tagged) -> Tagged:
    return [(token if at else _capital(token), tag) for at, (token, tag) in enumerate(words)]
