"""A correction's type as a LanguageTool rule, under the ids that clients act on."""

from typing import Any, NamedTuple

from emendo.corrector import Correction
from emendo.server.groups import group_of, title_of
from emendo.server.languagetool.query import Query


class Category(NamedTuple):
    id: str
    name: str
    issue_type: str


TYPOS = Category("TYPOS", "Possible Typo", "misspelling")  # clients' own dictionaries apply to this one
_CASING = Category("CASING", "Capitalization", "typographical")
_CATEGORIES = {  # by our category, or else by its group
    "ORTH": Category("COMPOUNDING", "Compounding", "grammar"),
    "SPACE": Category("TYPOGRAPHY", "Typography", "whitespace"),
    "HOUSE": Category("STYLE", "Style", "style"),
    "spelling": TYPOS,
    "punctuation": Category("PUNCTUATION", "Punctuation", "typographical"),
    "wording": Category("CONFUSED_WORDS", "Commonly Confused Words", "grammar"),
    "grammar": Category("GRAMMAR", "Grammar", "grammar"),
}
_THEIR_SPELLERS = (
    "MORFOLOGIK_RULE_EN"  # users who turned LanguageTool's speller off have this in their settings
)


class Rule(NamedTuple):
    id: str
    description: str
    category: Category

    def to_dict(self) -> dict[str, Any]:
        category = {"id": self.category.id, "name": self.category.name}
        return {
            "id": self.id,
            "description": self.description,
            "issueType": self.category.issue_type,
            "category": category,
        }


def rule_of(correction: Correction) -> Rule:
    category = _CATEGORIES.get(correction.category) or _CATEGORIES[group_of(correction)]
    if correction.category == "ORTH" and correction.original.lower() == correction.replacement.lower():
        category = _CASING
    name = correction.type.replace(":", "_")
    if category is TYPOS:
        name = (
            "SPELLER_RULE" if correction.category == "SPELL" else "DIALECT_SPELLING_RULE"
        )  # LTeX reads the end
    return Rule(f"EMENDO_{name}", title_of(correction), category)


def is_wanted(rule: Rule, query: Query) -> bool:
    ids = {rule.id, rule.category.id}
    if rule.category is TYPOS:
        if query.language.code == "en":
            return False
        ids.add(f"{_THEIR_SPELLERS}{query.language.code[2:].replace('-', '_').upper()}")
    if query.enabled_only:
        return bool(ids & query.enabled)
    if rule.id in query.enabled and rule.id not in query.disabled:
        return True  # even within a disabled category
    return not ids & query.disabled
