"""Raw texts and their corrections as sentence pairs: each pair is aligned whole, and then split.

Splitting first would lose step wherever a correction joins or parts sentences.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise

from rapidfuzz.distance import Levenshtein

from emendo.edits import Tokens
from emendo.text import split_sentences


def split_pair(before: str, after: Sequence[str]) -> list[tuple[Tokens, ...]]:
    """Rows of a source sentence and its version in each of `after`. Joined sentences stay together."""
    source, ends = _tokens(before)
    targets = [_tokens(text) for text in after]
    matches = [list(_counterparts(source, ends, *target)) for target in targets]
    cuts = [
        (end, *(place for place, _ in found))
        for end, *found in zip(ends, *matches, strict=True)
        if all(clean for _, clean in found)
    ]
    texts = [source, *(tokens for tokens, _ in targets)]
    return [
        tuple(tokens[start:end] for tokens, start, end in zip(texts, first, last, strict=True))
        for first, last in pairwise([(0,) * len(texts), *cuts])
    ]


def split_like(text: str, sources: Sequence[Tokens]) -> list[Tokens]:
    """A correction of all of `sources` at once, cut into one piece for each."""
    target, target_ends = _tokens(text)
    ends = list(accumulate(map(len, sources)))
    places = [place for place, _ in _counterparts(tuple(chain(*sources)), ends, target, target_ends)]
    return [target[start:end] for start, end in pairwise([0, *places])]


def _tokens(text: str) -> tuple[Tokens, list[int]]:
    """All the tokens, and where each sentence ends among them."""
    sentences = [sentence.tokens for sentence in split_sentences(text)] or [()]
    return tuple(chain(*sentences)), list(accumulate(map(len, sentences)))


def _counterparts(
    source: Tokens, ends: Sequence[int], target: Tokens, target_ends: Sequence[int]
) -> Iterator[tuple[int, bool]]:
    """For each end of a source sentence, its place in the target, and whether no edit crosses it there."""
    lowered = [[token.lower() for token in tokens] for tokens in (source, target)]
    anchors = [
        (block.a + offset, block.b + offset)
        for block in Levenshtein.opcodes(*lowered).as_matching_blocks()
        for offset in range(block.size)
    ]
    anchors = [(-1, -1), *anchors, (len(source), len(target))]
    for index, end in enumerate(ends[:-1]):
        # The stretch between the nearest tokens that both sides share.
        following = bisect_left(anchors, (end, 0))
        (before, target_before), (after, target_after) = anchors[following - 1 : following + 1]
        first, last = bisect_right(ends, before), bisect_right(ends, after)
        there = target_ends[
            bisect_right(target_ends, target_before) : bisect_right(target_ends, target_after)
        ]
        if len(there) == last - first:
            yield there[index - first], True
        elif there:  # sentences were added or dropped here, or rewritten as more or fewer
            yield (there[-1], True) if index == last - 1 else (there[0], False)
        else:
            unchanged = after - before == target_after - target_before == 1
            joined = unchanged and source[end : end + 1] != target[target_after : target_after + 1]
            yield min(target_before + end - before, target_after), unchanged and not joined
    yield len(target), True
