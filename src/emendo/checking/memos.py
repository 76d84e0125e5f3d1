"""Emptying what functions remember about words.

Dozens of them keep an `lru_cache`, each sized for a corpus. A process that runs all day and meets every
half-typed word would fill them all.
"""

import gc
from functools import lru_cache
from typing import Any
from weakref import WeakSet

_MEMO = type(lru_cache(len))

_found: WeakSet[Any] = WeakSet()


def find_memos() -> None:
    """Note the bounded ones, which may lose any entry at any time. `gc.freeze` hides those not yet noted."""
    _found.update(each for each in gc.get_objects() if type(each) is _MEMO and each.cache_info().maxsize)


def clear_memos() -> None:
    find_memos()
    for memo in _found:
        memo.cache_clear()
