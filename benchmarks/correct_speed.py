"""Sentences a second on one thread, beside a LanguageTool server, and the peak memory of `emendo correct`."""

import resource
import sys
import time
from collections.abc import Callable, Sequence

import httpx
from harness import EMENDO, argument_parser, print_table, timed
from threadpoolctl import threadpool_limits

from emendo import Corrector
from emendo.corpus import read_tokenized
from emendo.edits import Tokens
from emendo.text import detokenize

_EVERY = 6  # one sentence in so many is timed


def rate(
    correct: Callable[[Sequence[Tokens]], object], warm_up: Sequence[Tokens], sample: Sequence[Tokens]
) -> float:
    correct(warm_up)
    start = time.perf_counter()
    correct(sample)
    return len(sample) / (time.perf_counter() - start)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("languagetool", help="the URL of a server that checks on one thread")
    options = parser.parse_args()
    sentences = read_tokenized(options.data / "wi-locness/dev.src")
    sample = sentences[::_EVERY]
    others = [sentence for number, sentence in enumerate(sentences) if number % _EVERY]

    lines = "".join(" ".join(tokens) + "\n" for tokens in sample)
    whole = timed([*EMENDO, "correct", "--isolated", "--tokenized"], stdin=lines)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2 ** (
        20 if sys.platform == "darwin" else 10
    )

    def languagetool(batch: Sequence[Tokens]) -> None:
        for start in range(0, len(batch), 20):  # an essay's worth in each request
            form = {"language": "en-US", "text": "\n\n".join(map(detokenize, batch[start : start + 20]))}
            client.post("/v2/check", data=form).raise_for_status()

    with httpx.Client(base_url=options.languagetool, timeout=120, trust_env=False) as client:
        theirs = rate(languagetool, others[:2000], sample)  # its JIT needs that many
    with Corrector(threads=1) as corrector, threadpool_limits(1):
        ours = rate(corrector.propose, others[:30], sample)
    print_table(
        ("sentences a second, warm", "Emendo", "LanguageTool", "ratio"), [("", ours, theirs, ours / theirs)]
    )
    print(f"The whole command on {len(sample)} sentences, every core: {whole}; peak memory {peak:.0f} MB")


if __name__ == "__main__":
    main()
