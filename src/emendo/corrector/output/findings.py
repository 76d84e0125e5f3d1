"""Corrections as findings: one line each, or counts by file and type."""

from collections import Counter
from collections.abc import Iterator, Mapping

from rich.text import Text

from emendo.corrector.messages import CATEGORIES
from emendo.corrector.output import Chunk
from emendo.corrector.output.diffs import printable
from emendo.corrector.result import Correction


def findings(chunk: Chunk, name: str) -> Iterator[Text]:
    """`file:line:column: TYPE message (change)`, which editors can jump to."""
    draft, result = chunk
    for correction in result.corrections:
        line, column = draft.document.position(correction.start)
        yield Text.assemble(
            (printable(f"{name}:{line}:{column}:"), "bold"),
            (f" {correction.category} ", "red"),
            f"{printable(correction.message)} ",
            (f"({_change(correction)})", "cyan"),
        )


def summary(counts: Mapping[str, Counter[str]], words: Mapping[str, int]) -> Iterator[Text]:
    """Each file's findings by type, commonest first, and then those of all files together."""
    sections = [(name, counts[name], words[name]) for name in counts]
    if len(sections) > 1:
        sections.append((f"All {len(sections)} files", sum(counts.values(), Counter()), sum(words.values())))
    for name, found, length in sections:
        total = found.total()
        rate = f", {100 * total / length:.1f} per 100 words" if total and length else ""
        yield Text.assemble(
            (printable(name), "bold"), f": {counted(total, 'finding')} in {counted(length, 'word')}{rate}"
        )
        for category, count in sorted(found.items(), key=lambda item: (-item[1], item[0])):
            yield Text(f"{count:>6}  {category:<11} {CATEGORIES.get(category, '')}")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _change(correction: Correction) -> str:
    old, new = (" ".join(printable(text).split()) for text in (correction.original, correction.replacement))
    if old == new:
        return "add a space" if len(correction.replacement) > len(correction.original) else "remove the space"
    return f'"{old}" -> "{new}"' if old and new else f'add "{new}"' if new else f'remove "{old}"'
