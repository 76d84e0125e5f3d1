"""Corrections written out: as the document, a diff, JSON, M2 or a list of findings."""

from emendo.corrector.draft import Draft
from emendo.corrector.result import Result

Chunk = tuple[Draft, Result]  # a whole document, or one part of a long one
