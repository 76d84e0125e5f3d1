"""The training files of the open models, made from corpora that anyone may use."""

import gzip
import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from workspace import Workspace

from emendo import documents
from emendo.corpus import corrected, read_m2
from emendo.corpus.pairs import split_pair
from emendo.edits import Annotated, Edit, Tokens, as_one, diff
from emendo.systems.lexicon import Lexicon, shipped_english
from emendo.text import detokenize
from emendo.training.synth import read_clean, synthesize

# Shares of each corpus. Fluent writers' slips go into the first mix, and learners' errors into the second.
EDITED = {"tech-docs": 44, "wikipedia": 18, "gov-blogs": 12, "common-voice": 9, "science": 5}
EDITED |= {"tatoeba": 5, "learner-news": 4, "speeches": 3}
EVERYDAY = {"learner-news": 22, "common-voice": 16, "gov-blogs": 16, "wikipedia": 14, "tatoeba": 12}
EVERYDAY |= {"speeches": 11, "books": 6, "stories": 3}
SPOKEN = {"tatoeba": 40, "common-voice": 35, "gov-blogs": 12, "speeches": 8, "stories": 5}
MIXED = {"tech-docs": 30, "wikipedia": 16, "gov-blogs": 14, "common-voice": 14, "tatoeba": 10}
MIXED |= {"learner-news": 8, "speeches": 5, "science": 3}
SPECIALIST = {"tech-docs": 60, "wikipedia": 24, "science": 8, "gov-blogs": 8}
FORMAL = {"wikipedia": 36, "tech-docs": 28, "gov-blogs": 14, "common-voice": 8, "science": 5}
FORMAL |= {"learner-news": 4, "speeches": 3, "tatoeba": 2}
RARE = -12.5  # a log frequency: under four in a million words
LONGEST = 36  # tokens; a longer sentence costs more to train on, and teaches no more
LONGEST_REAL = 48
BLOCK = 40  # pairs, so that few documents fall on both sides of a split
UNMARKED_ERRORS = Path(__file__).with_name("unmarked-errors.tsv")
ARCHAIC = frozenset({"thou", "thy", "thee", "shall", "upon"})
BARE_POSSESSIVE = re.compile(r"\b(?!that|there|what)[a-z]{4,}['’]s(?:[.,;:]| (?:is|was|and|or)\b)")
BARE_CLITICS = frozenset({"nt", "m", "s", "ve", "re", "ll", "d"})


def make(work: Workspace, name: str) -> Path:
    """The M2 file of that name, which is written when it is first asked for."""
    return work.m2(name, partial(FILES[name], work))


def clean_sentences(work: Workspace, mix: Mapping[str, int], n: int, seed: int) -> list[Tokens]:
    """`n` whole sentences from random paragraphs, without those that hold a known misspelling."""
    misspellings = _misspellings(work)
    sentences: list[Tokens] = []
    for name, share in mix.items():
        lines = list(_lines(work.source(f"clean-text/{name}.txt.gz")))
        Random(seed).shuffle(lines)
        usable = (
            tokens
            for tokens in _whole_sentences(lines)
            if 4 <= len(tokens) <= LONGEST and misspellings.isdisjoint(tokens)
            if name != "books" or ARCHAIC.isdisjoint(tokens)
        )
        sentences += islice(usable, n * share // sum(mix.values()))
    return sentences


def synthetic(
    work: Workspace,
    *,
    mix: Mapping[str, int],
    n: int,
    seed: int,
    fluent: bool = False,
    masked_lm: bool = False,
) -> Iterator[Annotated]:
    clean = clean_sentences(work, mix, n, seed)
    english = shipped_english() if fluent else None
    return synthesize(clean, len(clean), fluent=english, masked_lm=masked_lm, seed=seed, max_tokens=LONGEST)


def around_rare_words(work: Workspace, *, n: int, seed: int) -> Iterator[Annotated]:
    """Slips in sentences that also hold a rare word, so that a tagger learns to tell the two apart."""
    lexicon, seen = Lexicon.load(), Counter[str]()
    chosen = []
    for tokens in sorted(clean_sentences(work, SPECIALIST, 12 * n, seed), key=lambda each: len(each) // 8):
        words = {word for word in tokens if word.islower() and word.isalpha() and lexicon.knows(word)}
        rare = [word for word in words if lexicon.log_frequency(word) < RARE and seen[word] < 2]
        if rare:
            seen.update(rare)
            chosen.append(tokens)
    chosen = Random(seed).sample(chosen, min(n, len(chosen)))
    return synthesize(chosen, len(chosen), fluent=shipped_english(), seed=seed, max_tokens=LONGEST)


def bare_possessives(work: Workspace) -> Iterator[Annotated]:
    """Sentences such as `It is the caller's.`, which are so rare that a small tagger takes them for slips."""
    for name in {**EDITED, **EVERYDAY}:
        lines = filter(BARE_POSSESSIVE.search, _lines(work.source(f"clean-text/{name}.txt.gz")))
        for tokens in _whole_sentences(list(lines)):
            if len(tokens) <= LONGEST_REAL and BARE_POSSESSIVE.search(detokenize(tokens)):
                yield Annotated(tokens, {0: ()})


def varied(sentences: Iterable[Annotated], n: int) -> list[Annotated]:
    """The `n` sentences with most to teach for their length. The commoner an error, the less it counts."""
    pool = [(sentence, _kinds_of_error(sentence)) for sentence in sentences]
    counts = Counter(kind for _, kinds in pool for kind in kinds)
    pool.sort(
        key=lambda each: -sum((counts[kind] + 30) ** -0.5 for kind in each[1]) / (len(each[0].source) + 30)
    )
    return [sentence for sentence, _ in pool[:n]]


def _kinds_of_error(sentence: Annotated) -> list[object]:
    """Each error's type, with its words unless a rule would treat any other word alike."""
    kinds: list[object] = []
    for edit in sentence.annotations[0]:
        words = [word.lower() for word in (*sentence.source[edit.start : edit.end], *edit.replacement)]
        real_word = edit.type == "R:SPELL" and all(map(Lexicon.load().knows, words))
        common = all(not word.isalpha() or Lexicon.load().log_frequency(word) > -8 for word in words)
        kinds.append((edit.type, *words) if real_word or common else edit.type)
    return kinds


def untouched(work: Workspace, *, n: int, seed: int, mix: Mapping[str, int] = EDITED) -> Iterator[Annotated]:
    return (Annotated(tokens, {0: ()}) for tokens in clean_sentences(work, mix, n, seed))


def real_pairs(
    work: Workspace, name: str, *, held_out: bool = False, keep: Callable[[str], bool] = lambda classes: True
) -> Iterator[Annotated]:
    """Real fixes, less one block in ten, or else only those. `keep` picks rows by their classes."""
    rows = (line.split("\t") for line in islice(_lines(work.source(f"slips/{name}")), 1, None))
    for number, (before, after, *classes) in enumerate(rows):
        if (number // BLOCK % 10 == 5) == held_out and keep("".join(classes)):
            for source, target in split_pair(before, [after]):
                edits = _edits(source, target)
                if 0 < len(source) <= LONGEST_REAL and _teaches(source, edits):
                    yield Annotated(source, {0: edits})


def learner_chat(work: Workspace, *, held_out: bool = False) -> Iterator[Annotated]:
    """ErAConD lost many apostrophes before it was annotated, and its gold does not put them back."""
    for number, sentence in enumerate(read_m2(work.source("eracond/eracond.all.m2"))):
        if (number // BLOCK % 4 == 2) == held_out and BARE_CLITICS.isdisjoint(sentence.source):
            yield sentence


def missing_commas(work: Workspace) -> list[Annotated]:
    """Sentences that lack a comma and have other errors, so that a learner gets commas and others do not."""
    return [
        sentence
        for sentence in read_m2(make(work, "learners-2"))
        if len(edits := sentence.annotations[0]) > 1 and any(edit.replacement == (",",) for edit in edits)
    ][:5_000]


def documentation(work: Workspace) -> Iterator[Annotated]:
    """Prometheus's documentation as the Markdown reader delivers it."""
    sentences: dict[Tokens, None] = {}
    for path in work.sources("docs/prometheus/"):
        page = [
            each.tokens for part in documents.read(path) for block in part.blocks for each in block.sentences
        ]
        # The corrector leaves the terms that a page repeats, so the ranker need not learn to.
        counts = Counter(token.lower() for tokens in page for token in tokens if token.isalpha())
        terms = {
            word for word, count in counts.items() if count > 2 and not Lexicon.load().knows(word.upper())
        }
        sentences.update((tokens, None) for tokens in page if terms.isdisjoint(map(str.lower, tokens)))
    for tokens in sentences:
        if len(tokens) <= LONGEST_REAL and "|" not in "".join(tokens):
            yield Annotated(tokens, {0: ()})


def with_unmarked_errors(sentences: Iterable[Annotated]) -> Iterator[Annotated]:
    """Real text has errors that its gold lacks, and a ranker would learn to distrust their corrections."""
    errors: dict[str, list[Edit]] = defaultdict(list)
    for line in _lines(UNMARKED_ERRORS):
        if not line.startswith("#"):
            key, start, end, replacement = line.split("\t")
            errors[key].append(Edit(int(start), int(end), tuple(replacement.split())))
    for sentence in sentences:
        yield Annotated(
            sentence.source, {0: tuple(sorted([*sentence.annotations[0], *errors[key_of(sentence.source)]]))}
        )


def key_of(sentence: Tokens) -> str:
    return hashlib.sha256(" ".join(sentence).encode()).hexdigest()[:12]


def fitting(work: Workspace) -> Iterator[Annotated]:
    """What `default` and `fast` are fitted on. No tagger trains on it, and most of it is right."""
    yield from with_unmarked_errors(_real_fitting(work))
    yield from synthetic(work, mix=EVERYDAY, n=600, seed=20)
    yield from synthetic(work, mix=EVERYDAY, n=400, seed=21, masked_lm=True)
    yield from synthetic(work, mix=EVERYDAY, n=500, seed=22, fluent=True)
    yield from synthetic(work, mix=SPOKEN, n=600, seed=24, fluent=True)
    yield from synthetic(work, mix={"wikipedia": 1}, n=400, seed=25)


def _real_fitting(work: Workspace) -> Iterator[Annotated]:
    yield from real_pairs(work, "git-typos.tune.tsv")
    yield from list(real_pairs(work, GIT_TYPOS, held_out=True))[::2]
    yield from documentation(work)
    yield from islice(real_pairs(work, "wiki-agreement.train.tsv.gz", held_out=True), 150)
    yield from learner_chat(work, held_out=True)


def _only_spelling(classes: str) -> bool:
    return set(classes.split(",")) == {"spell"}


def _no_matter_of_taste(classes: str) -> bool:
    return "comma" not in classes and "space" not in classes


GIT_TYPOS = "git-typos.train.tsv.gz"
FILES: dict[str, Callable[[Workspace], Iterable[Annotated]]] = {
    "git-spelling": partial(real_pairs, name=GIT_TYPOS, keep=_only_spelling),
    "git-grammar": partial(real_pairs, name=GIT_TYPOS, keep=lambda classes: not _only_spelling(classes)),
    "git-loose": partial(real_pairs, name="git-loose.train.tsv.gz", keep=_no_matter_of_taste),
    "wiki-agreement": lambda work: islice(real_pairs(work, "wiki-agreement.train.tsv.gz"), 10_000),
    "c4": partial(real_pairs, name="c4.train.tsv.gz"),
    "chat": learner_chat,
    "fluent-1": partial(synthetic, mix=EDITED, n=24_000, seed=1, fluent=True),
    "learners-1": partial(synthetic, mix=EVERYDAY, n=20_000, seed=2),
    "masked-1": partial(synthetic, mix=EVERYDAY, n=6_000, seed=3, masked_lm=True),
    "clean-1": partial(untouched, n=5_000, seed=4),
    "fluent-2": partial(synthetic, mix=EDITED, n=80_000, seed=6, fluent=True),
    "learners-2": partial(synthetic, mix=EVERYDAY, n=60_000, seed=7),
    "fluent-3": partial(synthetic, mix=EDITED, n=10_000, seed=10, fluent=True),
    "learners-3": partial(synthetic, mix=EVERYDAY, n=9_000, seed=11),
    "masked-2": partial(synthetic, mix=EVERYDAY, n=4_000, seed=8, masked_lm=True),
    "clean-2": partial(untouched, n=30_000, seed=9),
    "commas": missing_commas,
    "fluent-varied": lambda work: varied(synthetic(work, mix=MIXED, n=70_000, seed=12, fluent=True), 30_000),
    "learners-varied": lambda work: varied(synthetic(work, mix=MIXED, n=90_000, seed=13), 24_000),
    "learners-wikipedia": partial(synthetic, mix={"wikipedia": 1}, n=10_000, seed=14),
    "masked-3": partial(synthetic, mix=MIXED, n=5_000, seed=15, masked_lm=True),
    "fluent-4": partial(synthetic, mix=EDITED, n=14_000, seed=16, fluent=True),
    "fluent-spoken": partial(synthetic, mix=SPOKEN, n=14_000, seed=17, fluent=True),
    "learners-4": partial(synthetic, mix=EVERYDAY, n=10_000, seed=18),
    "learners-5": partial(synthetic, mix=MIXED, n=60_000, seed=23),
    "clean-3": partial(untouched, n=4_000, seed=19),
    "wiki-agreement-2": lambda work: islice(real_pairs(work, "wiki-agreement.train.tsv.gz"), 10_000, 15_000),
    "rare-words": partial(around_rare_words, n=22_000, seed=26),
    "fluent-varied-2": lambda work: varied(
        synthetic(work, mix=MIXED, n=60_000, seed=27, fluent=True), 32_000
    ),
    "learners-varied-2": lambda work: varied(synthetic(work, mix=MIXED, n=60_000, seed=28), 24_000),
    "learners-wikipedia-2": partial(synthetic, mix={"wikipedia": 1}, n=16_000, seed=29),
    "fluent-5": partial(synthetic, mix=EDITED, n=26_000, seed=30, fluent=True),
    "fluent-spoken-2": partial(synthetic, mix=SPOKEN, n=16_000, seed=31, fluent=True),
    "learners-6": partial(synthetic, mix=EVERYDAY, n=14_000, seed=32),
    "wiki-agreement-3": lambda work: islice(real_pairs(work, "wiki-agreement.train.tsv.gz"), 15_000, 21_000),
    "fluent-6": partial(synthetic, mix=MIXED, n=60_000, seed=34, fluent=True),
    "learners-7": partial(synthetic, mix=MIXED, n=70_000, seed=35),
    "fluent-7": partial(synthetic, mix=FORMAL, n=110_000, seed=37, fluent=True),
    "learners-8": partial(synthetic, mix=FORMAL, n=90_000, seed=38),
    "wiki-agreement-4": lambda work: islice(real_pairs(work, "wiki-agreement.train.tsv.gz"), 15_000, None),
    "bare-possessives": bare_possessives,
    "fitting": fitting,
    "tuning": lambda work: [*real_pairs(work, "git-typos.tune.tsv"), *untouched(work, n=500, seed=5)],
}


def _edits(source: Tokens, target: Tokens) -> tuple[Edit, ...]:
    """By plain alignment, with two words that changed places as one edit."""
    edits: list[Edit] = []
    for edit in diff(source, target):
        both = as_one(source, [edits[-1], edit]) if edits else None
        if both and both.end - both.start == 2 and both.replacement == source[both.start : both.end][::-1]:
            edits[-1] = both
        else:
            edits.append(edit)
    return tuple(edits)


def _teaches(source: Tokens, edits: tuple[Edit, ...]) -> bool:
    """Whether the edits correct the sentence, and do not rewrite it or move it to another dialect."""
    lexicon = Lexicon.load()
    for edit in edits:
        old = source[edit.start : edit.end]
        dialects = {lexicon.dialect_variant(word, dialect) for word in old for dialect in ("us", "gb")}
        if max(len(old), len(edit.replacement)) > 3 or dialects.intersection(edit.replacement):
            return False
    return len(edits) <= 2 + len(source) // 6 and "|" not in "".join(
        corrected(Annotated(source, {0: edits}), 0)
    )


@cache
def _misspellings(work: Workspace) -> frozenset[str]:
    words = (line.split("\t")[0] for line in _lines(work.source("slips/codespell.words.tsv.gz")))
    return frozenset(words) - Lexicon.load().dictionary


def _whole_sentences(paragraphs: list[str]) -> Iterator[Tokens]:
    with TemporaryDirectory() as folder:
        for start in range(0, len(paragraphs), 500):
            path = Path(folder, "paragraphs.txt")
            path.write_text("\n\n".join(paragraphs[start : start + 500]), encoding="utf-8")
            yield from read_clean(path)


def _lines(path: Path) -> Iterator[str]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="\n") as file:
        yield from (line.rstrip("\n") for line in file)
