"""Proposals for the sentences seen most recently."""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from hashlib import blake2b

from emendo.edits import Proposal, Tokens

Proposals = tuple[Proposal, ...]
_PROPOSALS_PER_PLACE = 4


class SentenceCache:
    """Holds `size` sentences at most, by digest. One with many proposals counts as several."""

    def __init__(self, size: int) -> None:
        self._room = size
        self._entries: OrderedDict[bytes, Proposals] = OrderedDict()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._entries)

    def find(self, sentences: Iterable[Tokens]) -> dict[Tokens, Proposals]:
        keys = {sentence: _digest(sentence) for sentence in sentences}
        found = {}
        with self._lock:
            for sentence, key in keys.items():
                if key in self._entries:
                    self._entries.move_to_end(key)
                    found[sentence] = self._entries[key]
        return found

    def store(self, answers: Mapping[Tokens, Proposals]) -> None:
        entries = {_digest(sentence): proposals for sentence, proposals in answers.items()}
        with self._lock:
            for key, proposals in entries.items():
                if key not in self._entries:
                    self._entries[key] = proposals
                    self._room -= _places(proposals)
            while self._room < 0:
                self._room += _places(self._entries.popitem(last=False)[1])


def _digest(sentence: Tokens) -> bytes:
    return blake2b("\n".join(sentence).encode(), digest_size=16).digest()


def _places(proposals: Proposals) -> int:
    return 1 + len(proposals) // _PROPOSALS_PER_PLACE
