"""Errors made by rule. None is fitted on a corpus, so the output carries only the clean text's terms."""

from functools import cache
from random import Random

from emendo.edits import Annotated, Edit, Tokens
from emendo.training.synth.rules import nouns, punctuation, spelling, verbs, wording
from emendo.training.synth.rules.site import Rule, Site
from emendo.training.synth.slips import corrupt, touch

RULES = [
    value
    for module in (punctuation, nouns, verbs, wording, spelling)
    for value in vars(module).values()
    if isinstance(value, Rule)
]
_LEFT_CLEAN = 0.1
_ATTEMPTS = 8


def make_errors(tokens: Tokens, tags: Tokens, random: Random) -> Annotated:
    """A clean sentence with errors put in, about one to eight tokens. One sentence in ten is left alone."""
    slips: list[Edit] = []
    if random.random() >= _LEFT_CLEAN:
        for _ in range(_ATTEMPTS):
            if slips := _draw(tokens, tags, random):
                break
    return corrupt(tokens, slips)


def _draw(tokens: Tokens, tags: Tokens, random: Random) -> list[Edit]:
    carelessness = random.uniform(0.8, 1.9)
    drawn = [
        slip
        for index, tag in enumerate(tags)
        for rule in _rules_for(tag)
        if random.random() < rule.rate * carelessness
        and (slip := rule.make(Site(tokens, tags, index, random)))
    ]
    random.shuffle(drawn)
    slips: list[Edit] = []
    for slip in drawn:
        if not any(touch(slip, other) for other in slips):
            slips.append(slip)
    return slips


@cache
def _rules_for(tag: str) -> list[Rule]:
    return [rule for rule in RULES if not rule.tags or tag in rule.tags]
