"""Enchant, and so Hunspell or Aspell, as a command: `--system "cmd:python enchant_speller.py en_GB en_US"`.

Needs `pip install pyenchant` and the Enchant library with its dictionaries. A word in any of the named
dictionaries stays, and the first dictionary corrects the rest.
"""

import re
import sys
from functools import cache

import enchant

# Whole words in lower case, or with a capital at the start of the line: any other capital may be a name.
WORD = re.compile(r"(?<![\w'’])(?:[a-z]+|^[A-Z][a-z]+)(?![\w'’])")

dictionaries = [enchant.Dict(language) for language in sys.argv[1:] or ["en_US"]]


@cache
def correct(word: str) -> str:
    if any(dictionary.check(word) for dictionary in dictionaries):
        return word
    return next(iter(dictionaries[0].suggest(word)), word)


for line in sys.stdin:
    print(WORD.sub(lambda word: correct(word[0]), line.rstrip("\n")), flush=True)
