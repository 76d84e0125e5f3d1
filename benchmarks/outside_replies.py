"""How many real corrections pass the filter on a language model's replies, bare and wrapped in chatter."""

from harness import data_folder, print_table

from emendo.corpus import corrected, read_m2
from emendo.systems.outside.reply import find_correction
from emendo.text import detokenize

REPLIES = {
    "bare": "{}",
    "wrapped": "Sure! Here is the corrected sentence:\n\n{}\n\nLet me know if you need anything else.",
}


def main() -> None:
    sentences = read_m2(data_folder(__doc__) / "wi-locness" / "A.train.m2")
    pairs = [(detokenize(sentence.source), detokenize(corrected(sentence, 0))) for sentence in sentences]
    pairs = [(text, right) for text, right in pairs if right not in ("", text)]
    rows = []
    for name, reply in REPLIES.items():
        found = [(find_correction(text, reply.format(right)), right) for text, right in pairs]
        whole = 100 * sum(taken == right for taken, right in found) / len(pairs)
        refused = 100 * sum(taken is None for taken, _ in found) / len(pairs)
        rows.append((name, whole, refused, 100 - whole - refused))
    print_table([f"{len(pairs):,} corrections, %", "taken whole", "refused", "trimmed or padded"], rows)


if __name__ == "__main__":
    main()
