"""Time `combine fit` and `apply` on the seven's text files, beside annotating them."""

from pathlib import Path
from tempfile import TemporaryDirectory

from harness import EMENDO, SEVEN, argument_parser, bea_output, errant_parallel, print_table, timed

from emendo.corpus import read_m2, write_m2
from emendo.files import read_lines, write_text


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--growth", action="store_true", help="time a quarter and a half of BEA dev instead")
    arguments = parser.parse_args()
    data = arguments.data
    source, gold = data / "wi-locness/dev.src", data / "wi-locness/dev.m2"
    outputs = [bea_output(data, name) for name in SEVEN]
    with TemporaryDirectory() as name:
        folder = Path(name)
        rows = []
        for step in (4, 2) if arguments.growth else (1,):
            for path in (source, *outputs):
                write_text(folder / path.name, "".join(f"{line}\n" for line in read_lines(path)[::step]))
            write_m2(folder / gold.name, sentences := read_m2(gold)[::step])
            own = [folder / path.name for path in outputs]
            combination, out = folder / "combination.json", folder / "out"
            commands = {
                "combine fit": ["combine", "fit", *own, "--gold", folder / gold.name, "-o", combination],
                "combine apply": [
                    "combine",
                    "apply",
                    combination,
                    *own,
                    "--source",
                    folder / source.name,
                    "-o",
                    out,
                ],
            }
            if step == 1:
                commands["annotate"] = ["annotate", source, *own, "-o", out]
            rows += [
                [title, len(sentences), timed([*EMENDO, *command])] for title, command in commands.items()
            ]
        if not arguments.growth:
            one = errant_parallel(source, [bea_output(data, "T5-11B")], folder / "out")
            rows.append(["errant_parallel, one system", len(sentences), one])
    print_table(["command", "sentences", "time"], rows)


if __name__ == "__main__":
    main()
