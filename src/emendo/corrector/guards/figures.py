"""Figures keep their value, sign and unit, whether they are in digits or in words."""

import re

from emendo.corrector.guards import vocabulary
from emendo.corrector.guards.change import Change
from emendo.edits import Tokens

_FIGURE = re.compile(r"\d+(?:[.,:/]\d+)*|[¼½¾⅓⅔²³]")
_SYMBOL = re.compile(r"[$€£¥₹¢%‰°±<>≤≥=+−×]")
_NUMBER_WORDS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million
    billion trillion dozen half quarter twice first second third fourth fifth sixth seventh eighth ninth tenth
"""
_NUMBERS = frozenset(_NUMBER_WORDS.split())
_MISTYPED = {"to": "two", "too": "two", "tow": "two", "for": "four", "tree": "three"}
_MISTYPED |= {"fist": "first", "forth": "fourth"}
_SIGNS = frozenset("-–.,:/")


def alters_figure(change: Change) -> bool:
    old, new = " ".join(change.old), " ".join(change.new)
    if _FIGURE.findall(old) != _FIGURE.findall(new):
        return True
    if sorted(_SYMBOL.findall(old)) != sorted(_SYMBOL.findall(new)):
        return True
    return _alters_number_word(change) or _alters_marks(change) or _alters_unit(change)


def _alters_number_word(change: Change) -> bool:
    if change.respaces or change.is_stutter:
        return False
    old, new = _numbers(change.old), _numbers(change.new)
    if {*old, *new} <= {"one"}:  # mostly a pronoun or an article
        beside = (change.token(change.edit.start - 1).lower(), change.token(change.edit.end).lower())
        return (
            old != new
            and bool(change.old)
            and any(word.endswith("ty") and word in _NUMBERS for word in beside)
        )
    for word in map(str.lower, change.old):
        for number in new:
            misspelt = not vocabulary.is_known(word) and vocabulary.misspells(word, number)
            if number not in old and (misspelt or _MISTYPED.get(word) == number):
                old.append(number)
    return sorted(old) != sorted(new)


def _numbers(tokens: Tokens) -> list[str]:
    stems = (token.lower().removesuffix("ly").removesuffix("s") for token in tokens)
    return [stem for stem in stems if stem in _NUMBERS]


def _alters_marks(change: Change) -> bool:
    """Whether a sign comes or goes before a figure, or a mark between two: -5, 06 : 45, 10 000."""
    before, after = change.token(change.edit.start - 1), change.token(change.edit.end)
    changed = {*change.old} ^ {*change.new}
    if not after[:1].isdigit() or not changed:
        return False
    if not before[-1:].isdigit():
        return bool(changed & {"-", "–"}) and len(changed) == 1
    year = len(after) == 4 and not change.old and change.new == (",",)
    return not year and changed <= _SIGNS


def _alters_unit(change: Change) -> bool:
    """Whether the abbreviation on or after a figure changes: 5 mg, 3pm, 10 Mb."""
    for index in range(change.edit.start, change.edit.end):
        token = change.sentence[index]
        if token in change.new:
            continue
        if token[:1].isdigit():
            unit = re.sub(r"^[\d.,:/]+(?:st|nd|rd|th)?", "", token)
        elif change.token(index - 1)[-1:].isdigit() and len(token) <= 4 and token.isalpha():
            is_word = vocabulary.is_function_word(token) or (len(token) > 2 and vocabulary.is_ordinary(token))
            unit = "" if is_word and token != "am" else token
        else:
            continue
        written = re.sub(r"[\d.,:/']", "", "".join(change.new))
        if unit and unit != written and not (len(written) > 3 and vocabulary.slips(unit, written) <= 1):
            return True
    return False
