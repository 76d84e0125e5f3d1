"""Which groups of a sentence's edits are corrections and which are suggestions, under a writer's choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from emendo.corrector import dialect
from emendo.corrector.choices import Choices
from emendo.corrector.document_words import DocumentWords
from emendo.corrector.labels import Proposals, labelled
from emendo.corrector.messages import DIALECT, HOUSE, SPACE
from emendo.corrector.terms import alters_term, may_be_misspelt_throughout
from emendo.corrector.vetoes import Vetoes, is_english_prose
from emendo.corrector.vetoes.change import Change
from emendo.edits import Proposal, Tokens
from emendo.english.language import English
from emendo.systems.base import SUGGESTION_FLOOR
from emendo.systems.groups import Group, grouped, groups_of, reaches


class Chosen(NamedTuple):
    """A sentence's proposals, in whole groups that do not conflict."""

    corrections: Sequence[Proposal] = ()
    suggestions: Sequence[Proposal] = ()


@dataclass(frozen=True)
class Chooser:
    """Chooses for one `document`. `threshold` is the system's own, which a minimum confidence replaces."""

    choices: Choices
    threshold: float
    vetoes: Vetoes
    document: DocumentWords

    @property
    def english(self) -> English:
        return self.vetoes.english

    def choose(self, sentences: Sequence[Tokens], proposals: Proposals) -> list[Chosen]:
        """Each sentence's `proposals`, with the edits that the house rules and the dialect call for."""
        proposals = [
            grouped(sentence, own, self.english) if any(each.group is None for each in own) else own
            for sentence, own in zip(sentences, proposals, strict=True)
        ]
        if self.choices.needs_types:
            proposals = labelled_apart(sentences, proposals, self.threshold)
        return list(map(self._choose, sentences, proposals))

    def in_dialect(self, sentence: Tokens, proposal: Proposal) -> Proposal:
        """`proposal`, spelt in the chosen dialect if there is one."""
        return dialect.respell(proposal, sentence, self._dialect, self.english) if self._dialect else proposal

    def mends_spacing(self, sentence: Tokens) -> bool:
        return not self.choices.ignores(SPACE) and is_english_prose(sentence, self.english)

    @property
    def _dialect(self) -> str | None:
        return None if self.choices.ignores(DIALECT) else self.choices.dialect

    def _against_terms(self, sentence: Tokens, group: Group, *, sure: bool) -> list[Change]:
        """The group's changes to words that the document shows to be meant."""
        changes = (Change(sentence, each.edit, self.english.lexicon) for each in group)
        return [
            each
            for each in changes
            if self.vetoes.for_english and alters_term(each, self.document, sure=sure)
        ]

    def _choose(self, sentence: Tokens, proposals: Sequence[Proposal]) -> Chosen:
        if not (proposals or self.choices.dialect or self.vetoes.words):
            return Chosen()
        line = self.threshold if self.choices.min_confidence is None else self.choices.min_confidence
        certain: list[Group] = []
        likely: list[Group] = []
        for group in groups_of(proposals):
            sure = reaches(group, line)
            if any(self.choices.ignores(each.edit.type) for each in group):
                continue
            against = self._against_terms(sentence, group, sure=sure)
            if against and not (sure and all(may_be_misspelt_throughout(c, self.document) for c in against)):
                continue
            if sure or reaches(group, SUGGESTION_FLOOR):
                kind = certain if sure and not against else likely
                kind.append([self.in_dialect(sentence, each) for each in group])
        house = [] if self.choices.ignores(HOUSE) else self.vetoes.words.rewrites(sentence)
        spellings = []
        if self._dialect:
            spellings = dialect.other_spellings(
                sentence, self._dialect, self.vetoes.words.spans(sentence), self.english
            )
        corrections = _without_conflicts([*groups_of(house), *certain, *groups_of(spellings)])
        return Chosen(corrections, _without_conflicts(likely, corrections))


def labelled_apart(sentences: Sequence[Tokens], proposals: Proposals, threshold: float) -> Proposals:
    """`proposals` with types. Groups under `threshold` are parsed apart, so that they mislead no others."""
    groups = list(map(groups_of, proposals))
    layers = [
        [each for group in own if reaches(group, threshold) is wanted for each in group]
        for wanted in (True, False)
        for own in groups
    ]
    typed = labelled([*sentences, *sentences], layers)
    pairs = zip(typed[: len(sentences)], typed[len(sentences) :], strict=True)
    return [sorted(chain(*pair), key=lambda each: each.edit) for pair in pairs]


def _without_conflicts(groups: Sequence[Group], fixed: Sequence[Proposal] = ()) -> list[Proposal]:
    """By span, the proposals of each group that conflicts with no earlier one, nor with `fixed`."""
    kept: list[Proposal] = []
    for group in groups:
        if not any(one.edit.conflicts(other.edit) for one in group for other in chain(fixed, kept)):
            kept += group
    return sorted(kept, key=lambda each: each.edit)
