"""Norvig's speller as a command: `pip install pyspellchecker`, then `--system "cmd:python norvig.py"`."""

import re
import sys
from functools import cache

from spellchecker import SpellChecker

# Whole words in lower case, or with a capital at the start of the line: any other capital may be a name.
WORD = re.compile(r"(?<![\w'’])(?:[a-z]+|^[A-Z][a-z]+)(?![\w'’])")

speller = SpellChecker()


@cache
def correct(word: str) -> str:
    if word in speller:
        return word
    best = speller.correction(word.lower()) or word
    return best.capitalize() if word.istitle() else best


for line in sys.stdin:
    print(WORD.sub(lambda word: correct(word[0]), line.rstrip("\n")), flush=True)
