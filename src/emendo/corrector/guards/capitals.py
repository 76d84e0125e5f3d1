"""No capital is given to a word that only seems to start a sentence."""

from emendo.corrector.guards.change import Change
from emendo.corrector.guards.code import SHORT_FORM
from emendo.corrector.guards.vocabulary import is_function_word, is_ordinary


def starts_false_sentence(change: Change) -> bool:
    """Whether a word is capitalised after `approx.`, or after a bracket that opens within a sentence."""
    if len(change.old) != 1 or change.new != (change.old[0].capitalize(),) or change.new == ("I",):
        return False
    start = change.edit.start
    before = change.token(start - 1)
    if before == "(":
        return is_function_word(change.old[0]) and change.token(start - 2)[:1].isalnum()
    return bool(SHORT_FORM.fullmatch(before)) and before.islower() and is_ordinary(change.old[0])
