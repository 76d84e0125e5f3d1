"""Loading at start-up what otherwise loads on first use. LibreOffice gives up on a request after 10 s."""

import gc
from collections.abc import Sequence

from emendo.checking.memos import find_memos
from emendo.corrector import Choices, Corrector
from emendo.edits import Edit, Proposal, Tokens
from emendo.systems.base import System

# Mistakes for the word heads, and a foreign sentence for the language identifier.
_TEXT = "The kettel is hot, and he have two cups of tea every mornings. Der Zug fährt um acht Uhr ab."
_FIXES = {"kettel": "kettle", "have": "has"}  # only the second needs the parser


class _Fixed(System):
    name = "warm-up"

    def propose(self, sentences: Sequence[Tokens]) -> list[list[Proposal]]:
        return [
            [
                Proposal(Edit(at, at + 1, (_FIXES[word],)))
                for at, word in enumerate(sentence)
                if word in _FIXES
            ]
            for sentence in sentences
        ]


def warm_up(system: System) -> None:
    """Run the system and each later stage once. A remote system is not asked: it may be paid for, or down."""
    corrector = Corrector(_Fixed())  # for the vetoes, the word lists and the parser
    draft = corrector.read(_TEXT)
    corrector.finish(draft, corrector.propose(draft.sentences), choices=Choices(dialect="us")).to_dict()
    system.warm_up(draft.sentences)
    find_memos()
    gc.freeze()  # or each full collection walks every model's objects, in the middle of some request
