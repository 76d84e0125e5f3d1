"""`emendo batch` with one worker and with two, on learner essays as JSON lines."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import EMENDO, argument_parser, print_table, timed

from emendo.corpus.tables import read_records
from emendo.files import write_text


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--system", default="fast")
    parser.add_argument("--words", type=int, default=100_000, help="about how many to correct")
    options = parser.parse_args()
    rows, words = [], 0
    for path in sorted((options.data / "wi-locness/json").glob("*.train.json")):
        for _, record in read_records(path):
            if words < options.words:
                rows.append(json.dumps({"id": record["id"], "text": record["text"]}) + "\n")
                words += len(record["text"].split())

    with TemporaryDirectory() as name:
        source, one_row, out = (Path(name, f"{stem}.jsonl") for stem in ("all", "one", "out"))
        write_text(source, "".join(rows))
        write_text(one_row, rows[0])
        command = [*EMENDO, "batch", "--isolated", "--system", options.system]
        start_up = timed([*command, one_row, out, "--workers", 1])
        results = [
            (workers, timed([*command, source, out, "--workers", workers]), out.read_bytes())
            for workers in (1, 2)
        ]
    print(f"{words:,} words. Start-up, as one row on one worker: {start_up}\n")
    table = []
    for workers, timing, _ in results:
        rate = words / (timing.wall - start_up.wall)
        cpu_rate = words / (timing.cpu - start_up.cpu) if timing.cpu else 0  # too low with two start-ups
        table.append((workers, timing, f"{rate:,.0f}", f"{cpu_rate:,.0f}", f"{1e9 / rate / 3600:,.0f}"))
    print_table(
        ("Workers", "Whole command", "Words a second", "A CPU second", "Hours a billion words"), table
    )
    if results[0][2] != results[1][2]:
        sys.exit("The two outputs differ.")


if __name__ == "__main__":
    main()
