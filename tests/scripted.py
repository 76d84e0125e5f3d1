"""A system whose answers a test writes."""

from emendo.edits import Edit, Proposal, diff
from emendo.systems.base import System


class Scripted(System):
    """Replaces each tokenised phrase wherever it occurs: `Scripted({"He have": "He has"})`."""

    def __init__(self, rules, *, name="scripted", confidence=0.9):
        self.rules = {tuple(old.split()): tuple(new.split()) for old, new in rules.items()}
        self.name = name
        self.confidence = confidence
        self.seen = []

    def propose(self, sentences):
        self.seen += sentences
        return [list(self._propose(tuple(sentence))) for sentence in sentences]

    def _propose(self, sentence):
        start = 0
        while start < len(sentence):
            old = next((old for old in self.rules if sentence[start : start + len(old)] == old), ())
            for edit in diff(old, self.rules.get(old, ())):
                moved = Edit(start + edit.start, start + edit.end, edit.replacement)
                yield Proposal(moved, self.confidence, (self.name,))
            start += len(old) or 1
