"""A document's prose, and how patches to it are written back: plain text, Markdown, LaTeX and .docx."""

from emendo.documents.block import Block
from emendo.documents.document import Document
from emendo.documents.kinds import KINDS, kind_of
from emendo.documents.parts import Part, from_parts
from emendo.documents.reading import parse, read

__all__ = ["KINDS", "Block", "Document", "Part", "from_parts", "kind_of", "parse", "read"]
