"""What the screen of `default` hides and what it saves, on tuning sets, at several levels of doubt."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import compress
from pathlib import Path

from harness import data_folder, print_table

sys.path.insert(0, str(Path(__file__).parents[1] / "recipes"))

import learner_data
import open_data
from workspace import Workspace

from emendo.corpus import corrected
from emendo.edits import Annotated, apply_edits, diff
from emendo.systems.base import System
from emendo.systems.specs import open_system

DOUBTS = (0.005, 0.01, 0.02, 0.04, 0.08)


def right_corrections(system: System, sentences: Sequence[Annotated]) -> list[int]:
    counts = []
    for sentence, own in zip(sentences, system.propose([each.source for each in sentences]), strict=True):
        made = apply_edits(sentence.source, [each.edit for each in own])
        counts.append(len({*diff(sentence.source, made)} & {*diff(sentence.source, corrected(sentence, 0))}))
    return counts


def main() -> None:
    work = Workspace(data_folder(__doc__), Path())
    edited = [
        *open_data.real_pairs(work, "git-typos.tune.tsv"),
        *list(open_data.real_pairs(work, open_data.GIT_TYPOS, held_out=True))[::2],
    ]
    essays, pages = learner_data.essays(work, held_out=True), list(open_data.documentation(work))
    with ExitStack() as stack:
        mini = stack.enter_context(open_system("mini"))
        unscreened = stack.enter_context(open_system("default", bind={"open": "open"}))
        right = [right_corrections(unscreened, own) for own in (edited, essays)]
        rows = []
        for doubt in DOUBTS:
            passed = [mini.screen([each.source for each in own], doubt) for own in (edited, essays, pages)]
            hidden = [
                1 - sum(compress(own, kept)) / sum(own) for own, kept in zip(right, passed, strict=False)
            ]
            skipped = [1 - sum(own) / len(own) for own in passed[1:]]
            rows.append((str(doubt), *(100 * share for share in (*hidden, *skipped))))
    print_table(
        ("doubt", "hidden in edited text, %", "in essays", "essays skipped, %", "pages skipped"), rows
    )


if __name__ == "__main__":
    main()
