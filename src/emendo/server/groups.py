"""The four kinds of mistake that a writer sees, each with its own underline."""

from typing import Literal

from emendo.corrector import Correction
from emendo.corrector.messages import CATEGORIES

Group = Literal["spelling", "grammar", "punctuation", "wording"]

_GROUPS: dict[str, Group] = {
    **dict.fromkeys(("SPELL", "DIALECT"), "spelling"),
    **dict.fromkeys(("PUNCT", "ORTH", "SPACE"), "punctuation"),
    **dict.fromkeys(("ADJ", "ADV", "NOUN", "VERB", "HOUSE"), "wording"),
}


def group_of(correction: Correction) -> Group:
    group = _GROUPS.get(correction.category, "grammar")
    missing_or_unnecessary = not correction.type.startswith("R:")  # a verb left out is no matter of taste
    return "grammar" if group == "wording" and missing_or_unnecessary else group


def title_of(correction: Correction) -> str:
    return CATEGORIES.get(correction.category, "Grammar")
