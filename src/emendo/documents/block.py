"""A paragraph, heading, list item or cell: its sentences, and the patches that edits to them may become."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

from emendo.documents.format import Format
from emendo.documents.patched import PatchedSentence, prose_range
from emendo.edits import Edit, Tokens, apply_edits, as_one, diff
from emendo.text.joining import Role, roles
from emendo.text.literals import PLACEHOLDER
from emendo.text.marks import Marks
from emendo.text.patches import Patch, apply_patches
from emendo.text.prose import Prose
from emendo.text.rewriting import rewrite, swap
from emendo.text.sentences import Sentence, sentences_in
from emendo.text.spacing import spacing_faults
from emendo.text.tokens import LONGEST_TOKEN

PAUSE = "\u2029"  # stands for a forced line break or an emoji; it ends a sentence unless lower case follows
LONGEST_SENTENCE = 500  # tokens; aligning a sentence takes time by the square of its length

_PAUSED = re.compile(rf"{PAUSE}\s*(?P<goes_on>(?=[a-z,.;:!?)]))?")
_BLANK = re.compile(r"\s*")
_STOPS = (".", "!", "?")
_ARTICLES = frozenset(("a", "an", "the"))
_OPERATORS = frozenset("={}<>|\\^~")


class Shape(Enum):
    PARAGRAPH = auto()
    TITLE = auto()  # a short line, which needs no full stop and may be in title case
    ITEM = auto()  # a heading, list item or cell, which need not start with a capital either


class Block:
    """One stretch of a document's prose."""

    def __init__(self, prose: Prose, shape: Shape, format: Format) -> None:
        self._prose, self._shape, self._format = prose, shape, format

    def __repr__(self) -> str:
        return f"Block({self.prose!r})"

    @property
    def prose(self) -> str:
        """The text as systems read it: straight quotes, no markup, `X` for code, maths and addresses."""
        return self._prose.text

    @property
    def fragment(self) -> bool:
        """Whether this is a heading, list item, cell, title or greeting, and so gains no full stop."""
        return self._shape is not Shape.PARAGRAPH

    @property
    def start(self) -> int:
        """Where the prose starts in the document's text."""
        return self._prose.source_start(0)

    @property
    def span(self) -> tuple[int, int]:
        """Where it lies in the document's text, with any markup that wraps it. No patch reaches outside."""
        return self._prose.source_end(0), self._prose.source_start(len(self.prose))

    @property
    def fingerprint(self) -> str:
        """A cache key: blocks of one kind with equal keys take the same patches, counted from `start`."""
        surroundings = self._format.fingerprint(*self.span)
        return f"{self._shape} {self._format.marks} {self._prose.fingerprint} {surroundings}"

    @cached_property
    def sentences(self) -> list[Sentence]:
        """The sentences that have words to correct."""
        return [sentence for sentence in _split(self._prose) if is_prose(sentence)]

    def text_of(self, sentence: Sentence) -> str:
        """A sentence's prose, on one line."""
        return " ".join(self.prose[sentence.start : sentence.end].split())

    def locate(self, sentence: Sentence) -> tuple[int, int]:
        """Where a sentence lies in the document's text."""
        return self._prose.source_start(sentence.start), self._prose.source_end(sentence.end)

    def patches(self, sentence: Sentence, edits: Iterable[Edit]) -> list[Patch]:
        """Patches, in order and not overlapping, for those of `edits` that can be made without damage."""
        given = sorted(edits, key=lambda edit: (edit.start, edit.end))
        wanted = [(edit, kept) for edit in given if (kept := self._allowed_part(sentence, edit))]
        if not wanted:
            return []
        target_roles: list[Role] = []
        patches: list[Patch] = []
        growth = 0
        for run in _touching(wanted):
            start = run[0][1].start + growth
            growth += sum(len(kept.replacement) - (kept.end - kept.start) for _, kept in run)
            if len(run) == 1 and (swapped := swap(self._prose, sentence, run[0][1])):
                found = [replace(swapped, edits=(run[0][0],))]
            else:
                target_roles = target_roles or roles(
                    apply_edits(sentence.tokens, (kept for _, kept in wanted))
                )
                found = self._patch_run(sentence, run, target_roles[start : run[-1][1].end + growth])
            for patch in found:
                if not patches or (patches[-1].end <= patch.start and not patches[-1].overlaps(patch)):
                    patches.append(patch)
                elif joint := self._joint(sentence, patches[-1].edits + patch.edits):
                    earlier = patches[-2] if len(patches) > 1 else None
                    if earlier is None or (earlier.end <= joint.start and not earlier.overlaps(joint)):
                        patches[-1] = joint
        return self._format.harmless(patches)

    def spacing_faults(self, sentence: Sentence, *, avoid: Iterable[Patch] = ()) -> list[Patch]:
        """Patches for spaces missing or misplaced around punctuation, but none that overlaps `avoid`."""
        avoided = list(avoid)
        faults: list[Patch] = []
        for fault in spacing_faults(self._prose, sentence):
            if not any(map(fault.overlaps, avoided + faults[-1:])):
                faults.append(fault)
        return self._format.harmless(faults, beside=avoided)

    def respaced(self, sentence: Sentence, patches: list[Patch]) -> list[Patch]:
        """`patches`, made to mend the misplaced spaces that they would leave: `left ,it` gives `left. It`."""
        wider = PatchedSentence(self._prose, sentence, patches).respaced()
        return wider if wider != patches and self._format.harmless(wider) == wider else patches

    def reread(self, sentence: Sentence, patches: Sequence[Patch]) -> list[Tokens]:
        """The tokens of each sentence that `sentence` becomes under `patches`."""
        patched = Prose.of(PatchedSentence(self._prose, sentence, patches).text)
        return [each.tokens for each in _split(patched)]

    def foresee(self, typed: Patch) -> list[Tokens]:
        """What a writer's change to the words of one sentence is likely to make of it; else nothing."""
        prose = self._prose
        started = [each for each in self.sentences if prose.source_start(each.start) <= typed.start]
        if not (started and self._format.can_hold(typed.replacement)):
            return []
        sentence = started[-1]
        end = self.locate(sentence)[1]
        if prose.source[end : typed.end].strip(" "):
            return []
        if typed.end > end:  # spaces after the sentence, which may be no part of the prose
            typed = Patch(min(typed.start, end), end, prose.source[end : typed.start] + typed.replacement)
        span = prose_range(prose, sentence, typed)
        is_in_prose = (
            typed.start in (prose.source_end(span.start), prose.source_start(span.start))
            and prose.editable(span.start, span.stop)
            and len(prose.original(span.start, span.stop)) == typed.end - typed.start
        )
        return self.reread(sentence, [typed]) if is_in_prose else []

    def as_one_patch(self, sentence: Sentence, first: Patch, second: Patch) -> Patch | None:
        """One patch for two, in order, and the text between them. None if that holds markup."""
        source = self._prose.source
        replacement = first.replacement + source[first.end : second.start] + second.replacement
        both = Patch(first.start, second.end, replacement, first.edits + second.edits)
        span = prose_range(self._prose, sentence, both)
        all_prose = self._prose.original(span.start, span.stop) == source[both.start : both.end]
        return both if all_prose and self._prose.editable(span.start, span.stop) else None

    def locate_word(self, sentence: Sentence, position: int) -> tuple[int, int] | None:
        """Where a token lies in the document's text, or None if no patch could replace it."""
        start, end = sentence.spans[position]
        if position in sentence.protected or not self._prose.editable(start, end):
            return None
        return self._prose.source_start(start), self._prose.source_end(end)

    def tokens_within(self, sentence: Sentence, start: int, end: int) -> range:
        """The positions of the tokens that a span of the document's text touches, or the gap it lies in."""
        first = bisect_right(sentence.spans, start, key=lambda span: self._prose.source_end(span[1]))
        last = bisect_left(sentence.spans, end, key=lambda span: self._prose.source_start(span[0]))
        return range(first, max(first, last))

    @cached_property
    def _marks(self) -> Marks:
        return self._format.marks.updated_by(self._prose.original(0, len(self.prose)))

    def _allowed_part(self, sentence: Sentence, edit: Edit) -> Edit | None:
        """`edit`, less any full stop that it gives a title or a lead-in. None if it may not be made."""
        tokens, new = sentence.tokens, edit.replacement
        if not 0 <= edit.start <= edit.end <= len(tokens):
            raise ValueError(f"{edit} lies outside a sentence of {len(tokens)} tokens")
        if edit.end == len(tokens):
            ends_block = _BLANK.fullmatch(self.prose, sentence.end) is not None
            adds_stop = bool(new) and new[-1] in _STOPS and tokens[-1] not in _STOPS
            if adds_stop and ends_block and (self.fragment or tokens[-1] == ":"):
                kept = tokens[-1:] if edit.start < edit.end and not tokens[-1][0].isalnum() else ()
                new = (*new[:-1], *kept)
            ending = (*tokens[: edit.start][-1:], *new)
            if tokens[-1] in _STOPS and not ends_block and not any(token in _STOPS for token in ending):
                return None  # it would join this sentence to the next, which the system did not see
        changes = diff(tokens[edit.start : edit.end], new)
        moved = (Edit(edit.start + c.start, edit.start + c.end, c.replacement) for c in changes)
        if changes and all(self._allows(sentence, change) for change in moved):
            return Edit(edit.start, edit.end, new)
        return None

    def _allows(self, sentence: Sentence, change: Edit) -> bool:
        """Whether a change keeps clear of what is protected, and of what the system could not see."""
        tokens, spans, start, end = sentence.tokens, sentence.spans, change.start, change.end
        old, new = tokens[start:end], change.replacement
        if not sentence.protected.isdisjoint(range(start, end)):
            return False
        if not self._format.can_hold("".join(new)):
            return False
        if start == end:
            touching = start in (0, len(tokens)) or spans[start - 1][1] == spans[start][0]
            if touching and sentence.protected >= {max(start - 1, 0), min(start, len(tokens) - 1)}:
                return False  # a full stop after an address could become part of it
            gap = spans[start - 1][1] if start else spans[0][0]
            if self._prose.locked(gap, _BLANK.match(self.prose, gap).end()):  # type: ignore[union-attr]
                return False  # an emoji or a citation stands there, unseen by the system
        before_stand_in = end in sentence.protected and self._prose.locked(*spans[end])
        if before_stand_in and _ARTICLES.issuperset(token.lower() for token in old + new):
            return False  # the article depends on what the system could not see
        is_phrase = (
            len(self.sentences) == 1 and len(tokens) > 5 and tokens[0].islower() and tokens[-1].isalnum()
        )
        if is_phrase and start == 0 and _recases(old, new) and new != ("I",):
            return False  # with neither a capital nor a stop, and too long for a greeting, it is no sentence
        if self.fragment and _recases(old, new):  # a heading may be in title case, and an item in lower case
            if new[0].islower():
                return sentence.tokens[-1] in _STOPS
            return (
                self._shape is Shape.TITLE
                or not _BLANK.fullmatch(self.prose, 0, spans[start][0])
                or new == ("I",)
            )
        return True

    def _write(self, sentence: Sentence, edit: Edit, new_roles: Sequence[Role]) -> Patch | None:
        """The patch for one allowed edit, or None if it would cross markup or change nothing."""
        return rewrite(self._prose, sentence, edit, new_roles, self._marks)

    def _patch_run(
        self, sentence: Sentence, run: list[tuple[Edit, Edit]], new_roles: list[Role]
    ) -> list[Patch]:
        """A patch for each of some touching edits, or one for all if that spaces them differently.

        `run` pairs each edit with the part of it that is allowed.
        """
        separate: list[Patch] = []
        position = 0
        for edit, kept in run:
            patch = self._write(sentence, kept, new_roles[position:])
            position += len(kept.replacement)
            if patch:
                separate.append(replace(patch, edits=(edit,)))
        if len(run) == 1:
            return separate
        whole = as_one(sentence.tokens, [kept for _, kept in run])
        joint = self._write(sentence, whole, new_roles)
        if joint is None:  # markup lies between them
            return separate
        if len(separate) == len(run) and self._same_result(separate, joint):
            return separate
        return [replace(joint, edits=tuple(edit for edit, _ in run))]

    def _joint(self, sentence: Sentence, edits: tuple[Edit, ...]) -> Patch | None:
        """One patch for edits whose own patches overlap."""
        whole = as_one(
            sentence.tokens, [kept for edit in edits if (kept := self._allowed_part(sentence, edit))]
        )
        new_roles = roles(apply_edits(sentence.tokens, [whole]))[whole.start :]
        patch = self._write(sentence, whole, new_roles)
        return patch and replace(patch, edits=edits)

    def _same_result(self, separate: list[Patch], joint: Patch) -> bool:
        if any(a.end > b.start or a.overlaps(b) for a, b in pairwise(separate)):
            return False
        start, end = min(separate[0].start, joint.start), max(separate[-1].end, joint.end)
        text = self._prose.source[start:end]
        one, other = (
            apply_patches(text, (Patch(p.start - start, p.end - start, p.replacement) for p in patches))
            for patches in (separate, [joint])
        )
        return one == other


def _split(prose: Prose) -> Iterator[Sentence]:
    """All the sentences of a block's prose, none of them too long to correct."""
    stand_ins = list(prose.stand_ins())
    pauses = (pause.end() for pause in _PAUSED.finditer(prose.text) if pause["goes_on"] is None)
    for start, end in pairwise([0, *pauses, len(prose.text)]):
        for sentence in sentences_in(prose, start, end):
            yield from _bounded(_without_blobs(_protected(prose, sentence, stand_ins)))


def _protected(prose: Prose, sentence: Sentence, stand_ins: list[tuple[int, int]]) -> Sentence:
    """`sentence` with its stand-ins protected, and its dashes, which systems see as hyphens."""
    extra: set[int] = set()
    first = bisect_right(stand_ins, sentence.start, key=lambda span: span[1])
    last = bisect_left(stand_ins, sentence.end, key=lambda span: span[0])
    for start, end in stand_ins[first:last]:
        low = bisect_right(sentence.spans, start, key=lambda span: span[1])
        extra.update(range(low, bisect_left(sentence.spans, end, key=lambda span: span[0])))
    if "-" in sentence.tokens:
        dashes = (index for index, token in enumerate(sentence.tokens) if token == "-")
        extra.update(index for index in dashes if prose.original(*sentence.spans[index]) != "-")
    return replace(sentence, protected=sentence.protected | extra) if extra else sentence


def is_prose(sentence: Sentence) -> bool:
    """Whether a sentence has words to correct and is not a line of code."""
    tokens = sentence.tokens
    if tokens[0] in "$>" and len(tokens) > 1 and not tokens[1][0].isdigit():  # a prompt
        return False
    words = sum(token[0].isalpha() and index not in sentence.protected for index, token in enumerate(tokens))
    return words > (0 if _OPERATORS.isdisjoint(tokens) else len(tokens) / 2)


def _without_blobs(sentence: Sentence) -> Sentence:
    """`sentence` with the placeholder for each very long token, so that no system reads pasted data."""
    if all(len(sentence.tokens[index]) <= LONGEST_TOKEN for index in sentence.protected):
        return sentence
    tokens = tuple(PLACEHOLDER if len(token) > LONGEST_TOKEN else token for token in sentence.tokens)
    return replace(sentence, tokens=tokens)


def _bounded(sentence: Sentence) -> Iterator[Sentence]:
    """`sentence`, in pieces if it is too long. The cut ends are protected from new capitals and stops."""
    length = len(sentence.tokens)
    if length <= LONGEST_SENTENCE:
        yield sentence
        return
    count = -(-length // LONGEST_SENTENCE)
    for number in range(count):
        start, end = length * number // count, length * (number + 1) // count
        cut = {start, end - 1} - {0, length - 1}
        protected = (
            index - start for index in range(start, end) if index in cut or index in sentence.protected
        )
        yield Sentence(sentence.tokens[start:end], sentence.spans[start:end], frozenset(protected))


def _touching(edits: list[tuple[Edit, Edit]]) -> Iterator[list[tuple[Edit, Edit]]]:
    """`edits` in runs that have no token between them."""
    first = 0
    for index in range(1, len(edits) + 1):
        if index == len(edits) or edits[index][1].start > edits[index - 1][1].end:
            yield edits[first:index]
            first = index


def _recases(old: tuple[str, ...], new: tuple[str, ...]) -> bool:
    return bool(old) and [token.lower() for token in old] == [token.lower() for token in new]
