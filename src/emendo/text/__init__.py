"""Raw text to sentences and tokens with offsets, and token edits back to patches of that text."""

from emendo.text.joining import detokenize
from emendo.text.literals import PLACEHOLDER, is_literal
from emendo.text.patches import Patch, apply_patches
from emendo.text.sentences import Sentence, split_sentences
from emendo.text.tokens import tokenize

__all__ = [
    "PLACEHOLDER",
    "Patch",
    "Sentence",
    "apply_patches",
    "detokenize",
    "is_literal",
    "split_sentences",
    "tokenize",
]
