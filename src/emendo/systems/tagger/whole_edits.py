"""The network edits one token at a time, which can leave half a correction: `your 're`, `many advice`."""

from rapidfuzz.distance import OSA

from emendo.edits import Edit, Tokens
from emendo.english.apostrophes import CONTRACTIONS
from emendo.english.case import cased_like
from emendo.english.inflections import inflect, lemmas
from emendo.english.words import CLITICS, SPELT_OUT, UNCOUNTABLE

_LONGEST_SUBJECT = 4  # tokens
# Not `suggest` or `insist`, which also report facts.
_DEMANDS = frozenset(
    {"advise", "ask", "demand", "propose", "recommend", "request", "require", "urge"}
    | {"crucial", "essential", "imperative", "important", "necessary", "vital"}
)


def completed(tokens: Tokens, edit: Edit) -> Edit | None:
    """`edit`, or what it must mean if it is only half a correction. None if it can mean nothing."""
    if (
        edit.replacement == ("'s",)
        and edit.start == edit.end
        and _is_plural("".join(tokens[: edit.start][-1:]))
    ):
        return Edit(edit.start, edit.end, ("'",))
    opener = tokens[0].lower()
    if (
        (edit.start, edit.end) == (0, 1)
        and opener.endswith("ing")
        and "".join(edit.replacement).lower() in lemmas(opener, "VERB")
    ):
        return None  # `Being open.` is a phrase that names something, and no command gone wrong
    if _undoes_subjunctive(tokens, edit):
        return None
    before = "".join(tokens[: edit.start][-1:])
    if before.lower() == "many" and edit.start < edit.end and "".join(edit.replacement) in UNCOUNTABLE:
        return Edit(edit.start - 1, edit.end, (cased_like(before, "much"), *edit.replacement))
    clitic = "".join(tokens[edit.end : edit.end + 1])
    if clitic not in CLITICS or (edit.end - edit.start, len(edit.replacement)) != (1, 1):
        return edit
    old, new = (_letters(host + clitic) for host in (tokens[edit.start], *edit.replacement))
    if old not in CONTRACTIONS or new in CONTRACTIONS:
        return edit
    if OSA.distance(old, edit.replacement[0].lower()) <= 1 + (len(old) > 4):  # `your` for `you're`
        return Edit(edit.start, edit.end + 1, edit.replacement)
    return edit if clitic == "'s" else None


def as_meant(written: str, host: str, verb: str) -> str:
    """`verb` as a clitic if the writer meant a contraction: `'re`, not `are`, when `your` became `you`."""
    clitic = next((short for short, full in SPELT_OUT.items() if full == verb), verb)
    meant = _letters(host + clitic)
    return (
        clitic
        if meant in CONTRACTIONS and OSA.distance(meant, _letters(written)) <= 1 + (len(meant) > 5) * 2
        else verb
    )


def _undoes_subjunctive(tokens: Tokens, edit: Edit) -> bool:
    """`that he be told`, and after a demand any bare verb: `it is vital that she go`."""
    clause = tokens[max(edit.start - _LONGEST_SUBJECT - 1, 0) : max(edit.start - 1, 0)]
    if "that" not in clause or (edit.end - edit.start, len(edit.replacement)) != (1, 1):
        return False
    verb, that = tokens[edit.start], edit.start - 1 - len(clause) + clause.index("that")
    if verb == "be":
        return edit.replacement[0] in ("is", "are", "am", "was", "were")
    demand = "".join(tokens[:that][-1:]).lower()
    return edit.replacement[0] in inflect(verb, "VBZ") and not _DEMANDS.isdisjoint((demand, *lemmas(demand)))


def _is_plural(word: str) -> bool:
    singulars = lemmas(word, "NOUN") if word.endswith("s") and word.islower() else ()
    return bool(singulars) and word not in singulars


def _letters(word: str) -> str:
    return word.lower().replace("'", "")
