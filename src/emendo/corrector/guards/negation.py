"""No correction turns a statement into its opposite."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from emendo.corrector.guards import vocabulary
from emendo.corrector.guards.change import Change
from emendo.edits import Edit, Tokens, apply_edits

_VERBAL = frozenset({"not", "n't", "n’t", "cannot"})
# With a negated verb, these make a double negative that means a single one.
_CONCORD = frozenset({
    "no", "never", "none", "nobody", "noone", "nothing", "nowhere", "neither", "hardly", "scarcely", "barely",
})  # fmt: skip
_NEGATIONS = _VERBAL | _CONCORD | {"nor", "without", "non"}
_RUN_TOGETHER = re.compile(
    r"(?:do|does|did|is|are|was|were|has|have|had|ca|can|wo|would|could|should|must|need|ai)['’´`]?n['’´`]?o?t['’]?"
)
_CLAUSE_BREAKS = frozenset(
    {*".;:!?,", "and", "but", "because", "although", "though", "if", "when", "while", "who"}
)
_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non", "anti", "mis", "a")
_PREFIXED_ALIKE = re.compile(r"(?:un|i[nmlr]|dis|non)(\w+) (?:un|i[nmlr]|dis|non)\1")  # unpolite, impolite
_REACH = 40  # tokens each way that a clause is followed


def reverses_word(change: Change) -> bool:
    """Whether a word becomes its opposite: possible and impossible, before and after."""
    pairs = product((change.sentence[index].lower() for index in change.lost), map(str.lower, change.gained))
    return any(
        _negates(old, new) or _negates(new, old) or vocabulary.are_opposites(old, new) for old, new in pairs
    )


def _negates(word: str, negated: str) -> bool:
    """Whether `negated` is `word` with a negative affix. Either may be misspelt."""
    if "less" in negated[3:] and "les" not in word:
        return word.startswith(negated[: negated.rindex("less")][:-1]) and vocabulary.is_known(word)
    if vocabulary.is_function_word(negated) or _PREFIXED_ALIKE.fullmatch(f"{word} {negated}"):
        return False
    for prefix in _PREFIXES:
        if (
            negated.startswith(prefix)
            and not word.startswith(prefix)
            and len(word) >= (7 if prefix == "a" else 4)
        ):
            rest = negated.removeprefix(prefix)
            near = vocabulary.slips(word, rest) <= 1 and vocabulary.slips(word, negated) > 1
            if near or vocabulary.same_family(word, rest):
                return True
    return False


def reversing(sentence: Tokens, edits: Sequence[Edit]) -> set[Edit]:
    """The edits that add or drop a negation in a clause which they leave with another polarity.

    Edits are judged together, since moving `not` takes two. Dropping half of a double negative is allowed.
    """
    by_clause: dict[tuple[int, int], list[Edit]] = {}
    for edit in edits:
        if sorted(_written(Change(sentence, edit))) != sorted(_negations(edit.replacement)):
            by_clause.setdefault(_clause(sentence, edit), []).append(edit)
    blocked: set[Edit] = set()
    for (start, end), group in by_clause.items():
        local = [Edit(edit.start - start, edit.end - start, edit.replacement) for edit in group]
        untouched = apply_edits(sentence[start:end], (Edit(edit.start, edit.end, ()) for edit in local))
        before = [
            *_negations(untouched),
            *(word for edit in group for word in _written(Change(sentence, edit))),
        ]
        after = list(_negations(apply_edits(sentence[start:end], local)))
        stutter = all(Change(sentence, edit).is_stutter for edit in group)
        if not stutter and not _same_polarity(before, after):
            blocked.update(group)
    return blocked


def _same_polarity(before: list[str], after: list[str]) -> bool:
    if bool(before) != bool(after) or ("without" in before) != ("without" in after):
        return False
    before, after = ([word for word in words if word != "nor"] or words[:1] for words in (before, after))
    dropped_concord = len(after) < len(before) and len(before) - len(after) <= sum(
        w in _CONCORD for w in before
    )
    return len(before) == len(after) or dropped_concord


def _negations(tokens: Tokens) -> Iterator[str]:
    for token in map(str.lower, tokens):
        if token in _VERBAL or _RUN_TOGETHER.fullmatch(token) or token == "nt":
            yield "not"
        elif token in _NEGATIONS:
            yield token


def _written(change: Change) -> list[str]:
    """The negations that the writer meant in the edit's span, misspelt ones included."""
    found, new = list(_negations(change.old)), list(_negations(change.new))
    if found or not new or not change.old:
        return found
    if change.respaces:  # no thing, with out
        return new
    old = "".join(change.old).lower()
    misspelt = not all(vocabulary.is_known(word) for word in change.old)
    near = vocabulary.slips(old.replace("'", ""), "".join(change.new).replace("'", "")) <= 1 + (len(old) > 4)
    return new if near and (misspelt or old in ("noting", "nether")) else found


def _clause(sentence: Tokens, edit: Edit) -> tuple[int, int]:
    start, end = edit.start, edit.end
    while start > max(edit.start - _REACH, 0) and sentence[start - 1].lower() not in _CLAUSE_BREAKS:
        start -= 1
    while end < min(edit.end + _REACH, len(sentence)) and sentence[end].lower() not in _CLAUSE_BREAKS:
        end += 1
    return start, end
