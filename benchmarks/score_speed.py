"""Time whole `emendo score` commands against `errant_parallel` and the `gleu` package."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import EMENDO, Timing, argument_parser, conll_output, errant_parallel, print_table, timed

from emendo.corpus import write_m2
from emendo.edits import Annotated, Edit

Row = tuple[str, Timing, Timing | None]

FOUR = [f"--metric={metric}" for metric in ("errant", "maxmatch", "gleu", "i-measure")]


def score(*arguments: object, repeat: int = 3) -> Timing:
    return timed([*EMENDO, "score", *arguments], repeat=repeat)


def one_system(data: Path, folder: Path) -> Iterator[Row]:
    output, gold = conll_output(data, "CAMB"), data / "conll14/test.m2"
    peer = errant_parallel(data / "conll14/test.src", [output], folder / "peer.m2")
    yield "MaxMatch, CAMB; `errant_parallel`", score(output, "--gold", gold, "--metric=maxmatch"), peer
    yield "I-measure, CAMB", score(output, "--gold", gold, "--metric=i-measure"), None


def all_systems(data: Path, folder: Path) -> Iterator[Row]:
    outputs, gold = sorted(data.glob("conll14/submissions/*.txt")), data / "conll14/test.m2"
    runs = [errant_parallel(data / "conll14/test.src", [output], folder / "peer.m2") for output in outputs]
    peer = Timing(sum(run.wall for run in runs), sum(run.cpu for run in runs), "")
    yield (
        "Four metrics, 13 files; `errant_parallel` on each",
        score(*outputs, "--gold", gold, *FOUR, repeat=1),
        peer,
    )
    yield "The three but ERRANT, 13 files", score(*outputs, "--gold", gold, *FOUR[1:], repeat=1), None


def gleu(data: Path, command: Path) -> Iterator[Row]:
    source, output, refs = (
        data / "jfleg/dev.src",
        data / "jfleg/dev.UEDIN-MS.txt",
        sorted(data.glob("jfleg/dev.ref?")),
    )
    ours = score(output, "--source", source, *(f"--ref={ref}" for ref in refs), "--metric=gleu")
    yield (
        "GLEU, JFLEG dev; `gleu`",
        ours,
        timed([command, "-f", "-s", source, "-r", *refs, "-o", output], repeat=2),
    )


def stalls(data: Path, folder: Path) -> Iterator[Row]:
    rng = random.Random(0)

    def words(prefix: str, length: int) -> list[str]:
        return [f"{prefix}{n}" for n in range(length)]

    def with_commas(tokens: list[str]) -> list[str]:
        return [rng.choice([",", "the"]) if rng.random() < 0.1 else token for token in tokens]

    for label, source, target in (
        ("a 242-token loop", "The lamp is bright .".split(), ("The lamp" + " It is bright ." * 60).split()),  # noqa: SIM905
        ("60 tokens rewritten", words("s", 60), words("t", 60)),
        ("300 tokens rewritten", words("s", 300), words("t", 300)),
        ("300 tokens as 250, sharing commas", with_commas(words("s", 300)), with_commas(words("t", 250))),
    ):
        # Two annotators, who each replace a token or insert a comma every 15 tokens.
        annotations = {
            who: tuple(
                rng.choice([Edit(n, n + 1, (f"t{n}",)), Edit(n, n, (",",))])
                for n in range(1 + who, len(source), 15)
            )
            for who in (0, 1)
        }
        write_m2(folder / "gold.m2", [Annotated(tuple(source), annotations)])
        (folder / "output.txt").write_text(" ".join(target), encoding="utf-8")
        for name in ("MaxMatch", "I-measure"):
            timing = score(
                folder / "output.txt", "--gold", folder / "gold.m2", "--metric", name.lower(), repeat=1
            )
            yield f"{name}, {label}", timing, None


def main() -> None:
    runs = {"one": one_system, "stalls": stalls, "all": all_systems}
    parser = argument_parser(__doc__)
    parser.add_argument("--gleu", type=Path, help="the gleu package's command")
    parser.add_argument("--only", nargs="+", choices=[*runs, "gleu"])
    arguments = parser.parse_args()
    if arguments.gleu:
        runs["gleu"] = lambda data, _: gleu(data, arguments.gleu)
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name, run in runs.items():
            for label, ours, peer in (
                run(arguments.data, Path(folder)) if name in (arguments.only or runs) else ()
            ):
                ratio = (
                    f"{peer.wall / ours.wall:.1f}× ({peer.cpu / (ours.cpu or 1):.1f}× CPU)" if peer else ""
                )
                rows.append((label, ours, peer or "", ratio))
    print_table(["Command; peer", "Emendo", "Peer", "Faster by"], rows)


if __name__ == "__main__":
    main()
