"""`emendo annotate` against `errant_parallel` on BEA dev: the same bytes, and each whole command's time."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import BEA_2019, EMENDO, SEVEN, argument_parser, bea_output, errant_parallel, print_table, timed


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument(
        "--systems", type=int, nargs="+", default=[1, 7, 12], help="how many outputs to annotate at once"
    )
    options = parser.parse_args()
    source = options.data / "wi-locness" / "dev.src"

    rows = []
    with TemporaryDirectory() as folder:
        theirs, ours = Path(folder, "errant.m2"), Path(folder, "emendo.m2")
        for count in options.systems:
            outputs = [bea_output(options.data, name) for name in (*SEVEN, *BEA_2019)[:count]]
            reference = errant_parallel(source, outputs, theirs)
            timing = timed([*EMENDO, "annotate", source, *outputs, "-o", ours], repeat=3)
            same = ours.read_bytes() == theirs.read_bytes().replace(b"\r\n", b"\n")  # as it writes on Windows
            rows.append(
                (count, reference, timing, f"{reference.wall / timing.wall:.1f}×", "yes" if same else "NO")
            )
    print_table(("Outputs", "errant_parallel", "emendo annotate", "Faster by", "Same bytes"), rows)
    sys.exit(any(row[-1] == "NO" for row in rows))


if __name__ == "__main__":
    main()
