"""The corrected sentence within a language model's reply, without whatever else the model had to say."""

import re
from collections import Counter
from itertools import islice

from rapidfuzz.distance import Indel
from rapidfuzz.fuzz import partial_ratio

from emendo.edits import diff

_THINKING = re.compile(r"\A.*</(?:think|thinking)>|<(?:think|thinking)>.*\Z", re.DOTALL)
_DECORATION = re.compile(r"```\w*|`|\*+|__|</?\w+>")
_STRUCK_OUT = re.compile(r"~~.*?~~ ?")
_QUOTES = tuple("\"“”'‘’")
_OPENS = re.compile(
    r"""\A(?:(?i:sure|certainly|of course|ok|okay|yes|here you go), )?|(?:[:!?.>–—]|\s-|^-)\s+|\n|"""
    r"""(?<!\w)["“'‘]""",
    re.MULTILINE,
)
_CLOSES = re.compile(r"""\Z|(?=\n)|[.!?]+(?!\w)|["”'’)](?!\w)|(?=["”'’](?!\w))|(?=\s[(\[–—→-])""")
_ABOUT_THE_TASK = re.compile(
    r"\b(?:as an ai|language model|(?:can ?not|can['’]t|unable to|won['’]t|not able to) "
    r"(?:help|assist|comply|correct|do|fulfil+|provide|process|answer)|no (?:errors?|changes?|corrections?)|"
    r"corrected|(?:is|looks|already|grammatically) correct)\b",
    re.IGNORECASE,
)
_WORD = re.compile(r"\w+(?:['’]\w+)?")
_FINAL_MARK = re.compile(r"""(?<!\.)[.!?:;,]["”'’)]*\Z""")
_MOST_CUTS = 60
_LEAST_SIMILARITY = 0.6
_LEAST_SIMILARITY_OF_A_STATEMENT = 0.85  # to a question
_MOST_EDGE_WORDS = 2


def find_correction(text: str, reply: str) -> str | None:
    """The stretch of `reply` most like `text`, or None when that is not `text` corrected from end to end."""
    if reply == text:
        return text
    for markup in (_THINKING, _STRUCK_OUT):
        reply = reply if markup.search(text) else markup.sub("", reply)
    reply = _DECORATION.sub(lambda mark: mark[0] if mark[0] in text else "", reply).strip()
    starts = sorted({0, *(match.end() for match in islice(_OPENS.finditer(reply), _MOST_CUTS))})
    ends = {len(reply), *(match.end() for match in islice(_CLOSES.finditer(reply), _MOST_CUTS))}
    stretches = [
        (start, " ".join(reply[start:end].split()))
        for start in starts
        for end in sorted(ends)
        if len(text) // 3 < end - start < 3 * len(text) + 10
        and (not reply.endswith(_QUOTES, 0, start) or reply.startswith(_QUOTES, end))
    ]
    if not stretches:
        return None
    folded = text.casefold()
    start, best = max(stretches, key=lambda item: Indel.normalized_similarity(folded, item[1].casefold()))
    if start and text[0].isupper():  # "Sure, he goes."
        best = best[:1].upper() + best[1:]
    return best if _is_correction(text, best) else None


def _is_correction(text: str, candidate: str) -> bool:
    answers_it = text.endswith("?") and "?" not in candidate
    least = _LEAST_SIMILARITY_OF_A_STATEMENT if answers_it else _LEAST_SIMILARITY
    if Indel.normalized_similarity(text.casefold(), candidate.casefold()) < least:
        return False
    if not all(_is_in(remark[0], text) for remark in _ABOUT_THE_TASK.finditer(candidate)):
        return False
    words, answered = _WORD.findall(text.casefold()), _WORD.findall(candidate.casefold())
    gained, lost = Counter(answered) - Counter(words), Counter(words) - Counter(answered)  # not merely moved
    for edit in diff(words, answered):
        growth = (Counter(edit.replacement) & gained).total() - (
            Counter(words[edit.start : edit.end]) & lost
        ).total()
        if (edit.start == 0 or edit.end == len(words)) and abs(growth) > _MOST_EDGE_WORDS:
            return False
        if edit.end == len(words) and not _FINAL_MARK.search(candidate):
            tail, written = "".join(words[edit.start :]), "".join(edit.replacement)
            if len(written) < len(tail) and (tail.startswith(written) or _FINAL_MARK.search(text)):
                return False
    return True


def _is_in(phrase: str, text: str) -> bool:
    """Whether the writer used `phrase` too, perhaps misspelt."""
    return len(phrase) <= len(text) and partial_ratio(phrase.casefold(), text.casefold()) >= 80
