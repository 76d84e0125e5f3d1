"""Corrections reshaped so that every client can show them.

Clients cannot underline an empty span, and some hide a blank replacement. So an insertion or a deletion
takes in a neighbouring word, or joins the correction that already has that word.
"""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace

from emendo.corrector import Correction
from emendo.documents import Part

_REACH = 64  # characters searched for a neighbour


def visible(text: str, parts: Sequence[Part], corrections: Sequence[Correction]) -> list[Correction]:
    """Sorted, disjoint corrections with the same effect, none of which takes in markup."""
    starts, ends = _text_runs(parts)
    shown: list[Correction] = []
    waiting = list(reversed(corrections))
    while waiting:
        correction = waiting.pop()
        if correction.original.strip() and correction.replacement.strip():
            shown.append(correction)
            continue
        # The run of plain text around it, within which it may grow.
        low = starts[max(0, bisect_right(starts, correction.start) - 1)]
        high = ends[min(len(ends) - 1, bisect_left(ends, correction.end))]
        before = shown[-1] if shown and shown[-1].end > low else None
        after = waiting[-1] if waiting and waiting[-1].start <= high else None
        left = text[max(before.end if before else low, correction.start - _REACH) : correction.start]
        right = text[correction.end : min(after.start if after else high, correction.end + _REACH)]
        left_size, right_size = _neighbour(left[::-1]), _neighbour(right)
        if right_size and (not left_size or _leans_right(correction, left, right)):
            shown.append(_widened(text, correction, correction.start, correction.end + right_size))
        elif left_size:
            shown.append(_widened(text, correction, correction.start - left_size, correction.end))
        elif before and _is_gap(text[before.end : correction.start]):
            shown[-1] = _joined(text, before, correction)
        elif after and _is_gap(text[correction.end : after.start]):
            waiting[-1] = _joined(text, correction, after)
        elif correction.original:  # alone between two tags, a deletion can still be underlined
            shown.append(correction)
    return shown


def _text_runs(parts: Sequence[Part]) -> tuple[list[int], list[int]]:
    starts: list[int] = []
    ends: list[int] = []
    position = 0
    for part in parts:
        if not part.markup:
            if ends and ends[-1] == position:
                ends.pop()
            else:
                starts.append(position)
            ends.append(position + len(part.content))
        position += len(part.content)
    return starts, ends


def _leans_right(correction: Correction, left: str, right: str) -> bool:
    """A word belongs with the next one ("an apple"), and punctuation with the last ("however,")."""
    changed = (correction.original + correction.replacement).strip()
    if changed[-1:].isalnum() and changed[:1].isalnum():
        return right.lstrip()[0].isalnum()
    return left[-1].isspace() and not right[0].isspace()


def _neighbour(text: str) -> int:
    """How much of `text` reaches through its first word or mark. Never over a line end or an emoji."""
    start = _run(text, 0, _is_gap)
    end = _run(text, start, _is_in_word)
    if end > start:
        return end
    return start + 1 if text[start:] and unicodedata.category(text[start]).startswith("P") else 0


def _run(text: str, start: int, belongs: Callable[[str], bool]) -> int:
    return next((index for index in range(start, len(text)) if not belongs(text[index])), len(text))


def _is_gap(text: str) -> bool:
    return not text.strip(" \t\u00a0")


def _is_in_word(character: str) -> bool:
    category = unicodedata.category(character)
    accent = category == "Mn" and character != "\ufe0f"
    return character <= "\uffff" and (category[0] in "LN" or accent or character in "'’-\u00ad")


def _widened(text: str, correction: Correction, start: int, end: int) -> Correction:
    replacement = text[start : correction.start] + correction.replacement + text[correction.end : end]
    return replace(correction, start=start, end=end, original=text[start:end], replacement=replacement)


def _joined(text: str, first: Correction, second: Correction) -> Correction:
    """Typed as the one that is no misspelling, or a client would look the whole span up in its dictionary."""
    return replace(
        second if first.category in ("SPELL", "DIALECT") else first,
        start=first.start,
        end=second.end,
        original=text[first.start : second.end],
        replacement=first.replacement + text[first.end : second.start] + second.replacement,
        message=f"{first.message} {second.message}",
    )
