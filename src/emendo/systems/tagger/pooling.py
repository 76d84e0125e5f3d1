"""The network sees one error from several tokens. Pooling gives its correction the chance of them all."""

from emendo.edits import Edit, Tokens
from emendo.english.inflections import inflect

_SHARE = 0.25  # of an edit's probability, from which another is taken to mend the same error


def pool_doubled_words(tokens: Tokens, edits: dict[Edit, float]) -> None:
    """Deleting either of two equal words gives one sentence, so each deletion has the probability of both."""
    for index in range(1, len(tokens)):
        if tokens[index - 1] == tokens[index]:
            first, second = Edit(index - 1, index, ()), Edit(index, index + 1, ())
            edits[first] = edits[second] = edits.get(first, 0) + edits.get(second, 0)


def pool_infinitives(tokens: Tokens, edits: dict[Edit, float]) -> None:
    """`allows to row` needs `rowing`, which is two edits, or someone to row, who could be anyone."""
    for to in (index for index, word in enumerate(tokens[:-1]) if word == "to"):
        deletion = Edit(to, to + 1, ())
        if deletion not in edits:
            continue
        gerund = Edit(to + 1, to + 2, inflect(tokens[to + 1], "VBG")[:1])
        objects = [chance for edit, chance in edits.items() if edit.start == edit.end == to]
        halves = edits[deletion], edits.get(gerund, 0)
        if gerund.replacement and gerund in edits and min(halves) >= _SHARE * max(*halves, *objects):
            del edits[deletion], edits[gerund]
            edits[Edit(to, to + 2, gerund.replacement)] = max(halves) + sum(objects)
