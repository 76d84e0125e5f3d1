"""Edits and their types from pairs of sentences, as ERRANT defines them."""

from emendo.annotation.extraction import (
    annotate,
    annotate_rows,
    classify_edits,
    extract_edits,
    iter_annotated,
)
from emendo.annotation.proposals import hypothesis_edits, retype, stream_proposals

__all__ = [
    "annotate",
    "annotate_rows",
    "classify_edits",
    "extract_edits",
    "hypothesis_edits",
    "iter_annotated",
    "retype",
    "stream_proposals",
]
