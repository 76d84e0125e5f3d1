"""Synthetic errors: clean sentences made wrong, with the edits that put them right."""

import logging
from collections.abc import Iterable, Iterator
from random import Random
from tempfile import TemporaryFile

from emendo.edits import Annotated, Tokens
from emendo.errors import InputError
from emendo.training.synth.clean import CleanText, read_clean
from emendo.training.synth.imitation import imitate
from emendo.training.synth.profile import Profile
from emendo.training.synth.rules import by_rule

__all__ = ["Profile", "read_clean", "synthesize"]

logger = logging.getLogger(__name__)


def synthesize(
    clean: Iterable[Tokens],
    n: int,
    *,
    like: Iterable[Annotated] | None = None,
    seed: int = 0,
    max_tokens: int = 100,
) -> Iterator[Annotated]:
    """`n` sentences of `clean` with errors and their gold edits, made as they are asked for.

    The errors follow those of `like`, or else are made by rule. Sentences over `max_tokens` are not used.
    """
    if n < 0:
        raise InputError(f"cannot make {n} sentences")
    profile = None if like is None else Profile.of(like)
    if profile is not None and not profile.corrections:
        raise InputError("the --like files hold no corrections to imitate")
    with TemporaryFile() as spool:
        text = CleanText(clean, spool, max_tokens=max_tokens)
        if not len(text):
            cause = (
                f"the clean text holds no whole sentence (a capital, a final stop, up to {max_tokens} tokens)"
            )
            raise InputError(f"{cause}; with --tokenized, every line counts as one")
        if n > len(text):
            logger.info("clean sentences will be reused: %s are wanted from %s", f"{n:,}", f"{len(text):,}")
        random = Random(seed)
        yield from by_rule(text, n, random) if profile is None else imitate(text, profile, n, random)
