import gc
from functools import cache, lru_cache

from emendo.checking.memos import clear_memos, find_memos


def test_bounded_memos_are_emptied_even_if_frozen_and_the_rest_are_kept():
    frozen, unbounded = lru_cache(8)(str.upper), cache(str.title)
    find_memos()
    gc.freeze()
    try:
        memos = [frozen, lru_cache(8)(str.lower), unbounded]
        for memo in memos:
            memo("kettle")
        clear_memos()
    finally:
        gc.unfreeze()
    assert [memo.cache_info().currsize for memo in memos] == [0, 0, 1]
