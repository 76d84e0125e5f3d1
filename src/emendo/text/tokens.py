"""Splitting prose into tokens, by the conventions of the BEA-2019 corpus."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from emendo.edits import Tokens
from emendo.english import words
from emendo.english.apostrophes import CONTRACTIONS, split_clitics
from emendo.english.function_words import ARTICLES
from emendo.text import literals
from emendo.text.literals import LETTER
from emendo.text.prose import Prose

Span = tuple[int, int]

LONGEST_TOKEN = 200  # anything longer without a space is data, and is kept whole
_UNITS = "km|cm|mm|m|kg|mg|g|lb|oz|ft|mph|kmh|kb|mb|gb|tb|KB|MB|GB|TB"
_ABBREVIATION = "|".join(map(re.escape, sorted(words.ABBREVIATIONS, key=lambda word: (-len(word), word))))
_NEGATIVE = "|".join(sorted(words.NEGATABLE))

# The tokens of text without spaces. The first pattern that matches wins.
_PIECE = re.compile(
    "|".join(
        (
            *(literals.URL, literals.EMAIL, literals.PATH, literals.OPTION, literals.HANDLE),
            *(literals.EMOJI, literals.EMOTICON, literals.SHORTCODE),
            *(literals.BRACKETED, literals.SUFFIXED, literals.SHORTHAND),
            # A contraction with another mark for its apostrophe: don;t, it''s.
            rf"(?i:(?:{_NEGATIVE})n(?:;|''|\")t|(?:i|you|s?he|it|we|they|that)(?:;|'')(?:[smd]|re|ve|ll))\b",
            rf"(?:{LETTER}\.){{2,}}(?![a-z])|{LETTER}(?:\.{LETTER})+\b",  # U.S., p.m
            rf"(?:(?i:{_ABBREVIATION})|[A-HJ-WYZ])\.(?![a-z.])",  # approx., and initials
            rf"\d+(?:[.,]\d+)?(?=(?:{_UNITS})\b(?!/))|(?:1[0-2]|[1-9])(?=[ap]\.?m\b)",  # 10km, 5pm
            r"\d+(?:/\d+)+|\d+(?:-\d+){2,}",  # dates
            rf"(?:\d+(?:[.,:]\d+)+|\d+(?=%|-{LETTER}))(?:%|(?:-(?={LETTER}))?\w*)",  # 1,200.50, 20%, 15-year
            r"(?P<word>\w+(?:(?:['&.]|::|(?<=\D)-(?=\d))\w+)*(?:\(\)|(?<=\b[CF])(?:\+\+|#))?)",
            r"\.(?:[a-z_]\w*|NET)\b(?!')|(?<!\S)-\d+(?:[.,]\d+)*",  # .gitignore, f().name, -5
            r"(?i:'(?:s|m|re|ve|ll|d)\b)|\.{2,}|-{2,}|''|\S",
        )
    )
)
_DOTTED = re.compile(r"\.[a-z]+\b")
_FUSED = {  # two tokens written as one word, as `cannot` and `dont` are, with the length of the first
    first + clitic: len(host)
    for clitic, hosts in words.BARE_CLITICS.items()
    for host in hosts
    for first in (host, host.capitalize())
}


def tokenize(text: str) -> Tokens:
    """The tokens of raw text: `They don’t know.` gives `They do n't know .`"""
    return tuple(scan(Prose.of(text).text)[0])


def scan(prose: str, start: int = 0, end: int | None = None) -> tuple[list[str], list[Span]]:
    """The tokens of normalised prose, and where each lies."""
    tokens: list[str] = []
    for chunk in prose[start:end].split():
        if (chunk.isalpha() and chunk not in _FUSED) or len(chunk) > LONGEST_TOKEN:
            tokens.append(chunk)
        elif chunk[0] == "." and tokens and tokens[-1].lower() in ARTICLES and (name := _DOTTED.match(chunk)):
            tokens += (name[0], *_split_chunk(chunk[name.end() :]))  # no sentence ends at `the .some`
        else:
            tokens += _split_chunk(chunk)
    position = start
    spans = [(first := prose.find(t, position), position := first + len(t)) for t in tokens]
    return (
        merge_tokens(tokens, spans, _stray_apostrophes(tokens, spans)) if "'" in tokens else (tokens, spans)
    )


def merge_tokens(tokens: list[str], spans: list[Span], runs: Iterable[range]) -> tuple[list[str], list[Span]]:
    """The tokens and spans with each of `runs`, which are in order and do not overlap, as one token."""
    merged: list[str] = []
    merged_spans: list[Span] = []
    position = 0
    for run in runs:
        merged += (*tokens[position : run.start], "".join(tokens[run.start : run.stop]))
        merged_spans += (*spans[position : run.start], (spans[run.start][0], spans[run.stop - 1][1]))
        position = run.stop
    return merged + tokens[position:], merged_spans + spans[position:]


def _stray_apostrophes(tokens: list[str], spans: list[Span]) -> Iterator[range]:
    """The tokens of each contraction whose apostrophe was typed last, as in `doesnt'`.

    A mark that closes a quotation is not one. Nor is that of `its'`, which may be meant as `its`.
    """
    quoting = False
    for mark in (index for index, token in enumerate(tokens) if token == "'"):
        first = mark
        while first and spans[first - 1][1] == spans[first][0] and tokens[first - 1].isalpha():
            first -= 1
        word = "".join(tokens[first:mark]).lower()
        leads = mark + 1 < len(tokens) and spans[mark][1] == spans[mark + 1][0]
        if word in CONTRACTIONS and word != "its" and not quoting:
            yield range(first, mark + 1)
        else:
            quoting = not word and leads and tokens[mark + 1][0].isalpha()


@lru_cache(maxsize=1 << 15)
def _split_chunk(chunk: str) -> tuple[str, ...]:
    word, mark = chunk[:-1], chunk[-1:]
    may_abbreviate = mark == "." and (len(word) == 1 or word.lower() in words.ABBREVIATIONS)
    if mark in ",.!?" and word.isalpha() and not may_abbreviate:  # the commonest case by far
        return (*_split_word(word), mark)
    tokens: list[str] = []
    for piece in _PIECE.finditer(chunk):
        if piece["word"]:
            tokens += _split_dotted(piece[0])
        elif piece[0][0] == "." and piece[0][1:] in words.CAPITAL_OPENERS:
            tokens += (".", piece[0][1:])
        else:
            tokens.append(piece[0])
    return tuple(tokens)


def _split_dotted(word: str) -> Tokens:
    """Split `home.We`, where a space is missing, and keep `os.path` and `typing.Optional`."""
    left, dot, right = word.partition(".")
    if not dot or "." in right or not left.replace("'", "").isalnum():
        return _split_word(word)
    opener, *rest = _split_word(right)
    capital = opener.istitle() and (
        opener.lower() in words.CAPITAL_OPENERS
        or left in words.CLOSERS
        or (left.islower() and (left.endswith(("ed", "ly")) or opener.endswith("ly")))
    )
    if capital or (opener in words.OPENERS and opener not in ("a", "so") and len(left) > 1):
        return (*_split_word(left), dot, opener, *rest)
    return _split_word(word)


def _split_word(word: str) -> Tokens:
    if word in _FUSED:
        return word[: _FUSED[word]], word[_FUSED[word] :]
    return split_clitics(word)
