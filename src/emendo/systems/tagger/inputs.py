"""Tokens as the pieces that the encoder saw in pretraining, where punctuation and clitics follow no space."""

from collections.abc import Sequence
from functools import cached_property

from emendo.systems.pieces import WordPieces

_ATTACHED = (",", ".", "!", "?", ";", ":", ")", "%", "n't", "'s", "'m", "'re", "'ve", "'ll", "'d")
_LONGEST_WORD = 12  # pieces; more of an address or a run of letters tells the encoder nothing


class Vocabulary:
    """Maps the tagger's tokens to pieces and its predicted pieces back to tokens."""

    def __init__(self, word_pieces: WordPieces) -> None:
        self.word_pieces = word_pieces
        self._attached = {token: word_pieces.pieces("a" + token.lstrip("n"))[1:] for token in _ATTACHED}
        self._attached_tokens = {ids[0]: token for token, ids in self._attached.items() if len(ids) == 1}

    def pieces(self, token: str) -> tuple[int, ...]:
        return self._attached.get(token) or self.word_pieces.pieces(token)[:_LONGEST_WORD]

    def sentence(self, tokens: Sequence[str]) -> list[tuple[int, ...]]:
        """Each token's pieces. `do n't` becomes `don` and `'t`, as in running text."""
        following = [*tokens[1:], ""]
        return [
            self.pieces(token + "n" if after == "n't" and token.isalpha() else token)
            for token, after in zip(tokens, following, strict=False)
        ]

    def token(self, piece: int) -> str | None:
        """The token that `piece` spells by itself, if any."""
        return self._attached_tokens.get(piece) or self.word_pieces.word(piece)

    @cached_property
    def initial_pieces(self) -> list[int]:
        """Every piece that can begin a token: what the word heads choose among."""
        return [piece for piece in range(self.word_pieces.size) if self.token(piece)]
