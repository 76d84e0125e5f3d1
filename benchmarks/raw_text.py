"""How closely raw essays are split as the BEA corpus splits them, and whether gold edits survive patching.

Uses W&I's training essays, which exist both as raw text and as M2. The peer needs `pip install sentencex`.
"""

import json
import sys
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path

from harness import data_folder, print_table

from emendo import documents
from emendo.corpus import read_m2
from emendo.edits import Annotated, Tokens, apply_edits
from emendo.text import split_sentences, tokenize
from emendo.text.prose import Prose

Splitter = Callable[[str], list[Tokens]]


def essays(
    json_files: Iterable[Path], sentences: Iterable[Annotated]
) -> Iterator[tuple[str, list[Annotated]]]:
    """Each raw essay with its M2 sentences, which come in the same order, found by counting characters."""
    remaining = deque(sentences)
    for line in (line for path in json_files for line in path.read_bytes().splitlines()):
        text = json.loads(line)["text"]
        missing, found = len("".join(Prose.of(text).text.split())), []
        while remaining and missing > len("".join(remaining[0].source)) / 2:
            found.append(remaining.popleft())
            missing -= len("".join(found[-1].source))
        yield text, found


def spans(pieces: list[str]) -> set[tuple[int, int]]:
    ends = list(accumulate(map(len, pieces)))
    return set(zip([0, *ends], ends, strict=False))


def agreement(name: str, split: Splitter, corpus: list[tuple[str, list[Annotated]]]) -> list[object]:
    wall, cpu = time.perf_counter(), time.process_time()
    outputs = [split(text) for text, _ in corpus]
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    counts: Counter[str] = Counter()
    for ours, (_, annotated) in zip(outputs, corpus, strict=True):
        gold = [sentence.source for sentence in annotated]
        tokens = [spans([token for sentence in side for token in sentence]) for side in (ours, gold)]
        ends = [set(accumulate(len("".join(sentence)) for sentence in side)) for side in (ours, gold)]
        for unit, (a, b) in {"tokens": tokens, "ends": ends}.items():
            counts.update({unit: 2 * len(a & b), f"all {unit}": len(a) + len(b)})
        counts.update({"same": len(gold) - (Counter(gold) - Counter(ours)).total(), "all same": len(gold)})
    scores = [100 * counts[unit] / counts[f"all {unit}"] for unit in ("tokens", "ends", "same")]
    return [name, *scores, wall, cpu]


def peer() -> Splitter:
    sys.modules["torch"] = None  # type: ignore[assignment]  # spaCy would import it for nothing
    import sentencex
    import spacy

    tokenizer = spacy.blank("en").tokenizer
    return lambda text: [
        tuple(token.text for token in tokenizer(sentence) if not token.is_space)
        for sentence in sentencex.segment("en", Prose.of(text).text)
        if sentence.strip()
    ]


def patching(corpus: list[tuple[str, list[Annotated]]]) -> list[object]:
    """Patch in the gold edits of each sentence that is split as in the corpus, and tokenise the result."""
    counts: Counter[str] = Counter()
    for text, annotated in corpus:
        gold = {sentence.source: sentence.annotations[0] for sentence in annotated}
        document = documents.parse(text)
        for block, sentence in ((b, s) for b in document.blocks for s in b.sentences):
            edits = [
                e for e in gold.get(sentence.tokens, ()) if e.replacement != sentence.tokens[e.start : e.end]
            ]
            if edits:
                patches = block.patches(sentence, edits)
                made = [edit for patch in patches for edit in patch.edits]
                start, end = block.locate(sentence)
                result = document.apply(patches)
                found = tokenize(result[start : len(result) - len(text) + end])
                counts.update(edits=len(edits), made=len(made), sentences=1)
                counts["exact"] += found == apply_edits(sentence.tokens, made)
    return [
        counts["edits"],
        100 * counts["made"] / counts["edits"],
        100 * counts["exact"] / counts["sentences"],
    ]


def main() -> None:
    folder = data_folder(__doc__) / "wi-locness"
    corpus = [
        essay
        for level in "ABC"
        for essay in essays([folder / "json" / f"{level}.train.json"], read_m2(folder / f"{level}.train.m2"))
    ]
    splitters: dict[str, Splitter] = {"Emendo": lambda text: [s.tokens for s in split_sentences(text)]}
    if find_spec("sentencex"):
        splitters["sentencex, then spaCy's tokeniser"] = peer()
    print_table(
        ("", "tokens, F1", "sentence ends, F1", "identical sentences, %", "wall, s", "CPU, s"),
        [agreement(name, split, corpus) for name, split in splitters.items()],
    )
    print_table(("gold edits", "patched, %", "sentences that give the edited tokens, %"), [patching(corpus)])


if __name__ == "__main__":
    main()
