"""How the time and peak memory of `correct`, `annotate` and `combine apply` grow with ten times the input."""

import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from harness import EMENDO, Timing, argument_parser, print_table, timed

from emendo import Combination
from emendo.corpus import Gold, read_m2
from emendo.edits import Annotated, apply_edits
from emendo.files import write_text
from emendo.text import detokenize

COMMANDS = ("correct", "annotate", "apply")
_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def write_inputs(folder: Path, sentences: Sequence[Annotated]) -> None:
    """The sentences raw and tokenised, and two made-up systems that each make half of the gold edits."""
    write_text(folder / "raw.txt", "".join(f"{detokenize(each.source)}\n\n" for each in sentences))
    for name, share in (("source", 0), ("a", 0.5), ("b", 0.5)):
        draw = Random(name).random
        lines = (
            " ".join(apply_edits(each.source, (edit for edit in each.annotations[0] if draw() < share)))
            for each in sentences
        )
        write_text(folder / f"{name}.txt", "".join(f"{line}\n" for line in lines))


def measure(arguments: Sequence[object]) -> tuple[Timing, float]:
    """A whole command's time, and the peak memory of its largest process in MB."""
    timing = timed([sys.executable, "-c", _PEAK, *EMENDO, *arguments])
    return timing, int(timing.output) / 2 ** (20 if sys.platform == "darwin" else 10)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--sentences", type=int, default=3000, help="in the smaller input")
    parser.add_argument("--system", default="speller", help="for `correct`")
    parser.add_argument("--commands", nargs="+", choices=COMMANDS, default=COMMANDS)
    options = parser.parse_args()
    train = [each for level in "ABC" for each in read_m2(options.data / f"wi-locness/{level}.train.m2")]
    large = train[: 10 * options.sentences]

    rows = []
    with TemporaryDirectory() as name:
        folder = Path(name)
        source, outputs, combination = (
            folder / "source.txt",
            [folder / "a.txt", folder / "b.txt"],
            folder / "c",
        )
        commands = {
            "correct": ["correct", folder / "raw.txt", "--isolated", "--system", options.system],
            "annotate": ["annotate", source, *outputs],
            "apply": ["combine", "apply", combination, *outputs, "--source", source],
        }
        if "apply" in options.commands:
            write_inputs(folder, train[-300:])
            Combination.fit(outputs, Gold.from_sentences(train[-300:])).save(combination)
        for command in options.commands:
            measured = []
            for sentences in (large[::10], large):
                write_inputs(folder, sentences)
                measured.append(measure([*commands[command], "-o", folder / "out.txt"]))
            (time, memory), (more_time, more_memory) = measured
            times = time, more_time, more_time.cpu / time.cpu
            rows.append((command, *times, round(memory), round(more_memory), more_memory / memory))
    sizes = f"{len(large[::10]):,} sentences", f"{len(large):,}"
    print_table(("Command", *sizes, "CPU ratio", "MB", "MB", "Memory ratio"), rows)


if __name__ == "__main__":
    main()
