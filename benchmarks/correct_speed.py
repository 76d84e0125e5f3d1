"""Sentences a second from raw text to corrected text, warm, beside a LanguageTool server on one thread."""

import resource
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial

import httpx
from harness import EMENDO, argument_parser, print_table, timed
from threadpoolctl import threadpool_limits

from emendo import Corrector
from emendo.corpus import read_m2
from emendo.text import detokenize

_SETS = {"BEA dev": "wi-locness/dev.m2", "CWEB-G dev": "cweb/G.dev.m2"}
_EVERY = 6  # one sentence in so many is timed
_ESSAY = 20  # sentences in a request to LanguageTool


def rate(correct: Callable[[Sequence[str]], object], warm_up: Sequence[str], sample: Sequence[str]) -> float:
    correct(warm_up)
    start = time.perf_counter()
    correct(sample)
    return len(sample) / (time.perf_counter() - start)


def languagetool(url: str, sentences: Sequence[str]) -> None:
    with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
        for start in range(0, len(sentences), _ESSAY):
            form = {"language": "en-US", "text": "\n\n".join(sentences[start : start + _ESSAY])}
            client.post("/v2/check", data=form).raise_for_status()


def emendo_rate(system: str, threads: int, warm_up: Sequence[str], sample: Sequence[str]) -> float:
    with Corrector(system, threads=threads) as corrector, threadpool_limits(threads):
        return rate(lambda sentences: corrector.correct("\n\n".join(sentences)).corrected, warm_up, sample)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("languagetool", help="the URL of a server that checks on one thread")
    options = parser.parse_args()
    texts = {
        name: [detokenize(sentence.source) for sentence in read_m2(options.data / path)]
        for name, path in _SETS.items()
    }

    whole = timed([*EMENDO, "correct", "--isolated"], stdin="\n\n".join(texts["BEA dev"][::_EVERY]))
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2 ** (
        20 if sys.platform == "darwin" else 10
    )
    rows = []
    for name, sentences in texts.items():
        sample = sentences[::_EVERY]
        others = [sentence for number, sentence in enumerate(sentences) if number % _EVERY]
        theirs = rate(partial(languagetool, options.languagetool), others[:2000], sample)  # for its JIT
        fast = emendo_rate("fast", 1, others[:500], sample)
        one, two = (emendo_rate("default", threads, others[:30], sample) for threads in (1, 2))
        rows.append((name, theirs, fast, fast / theirs, one, one / theirs, two, two / one))
    print_table(("", "LanguageTool", "fast", "ratio", "default", "ratio", "on two cores", "over one"), rows)
    print(f"The whole command on BEA dev's sample, every core: {whole}; peak memory {peak:.0f} MB")


if __name__ == "__main__":
    main()
