"""What a document's blocks share: its source, its writer's habits, and what a patch must not write."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from emendo.text.marks import Marks
from emendo.text.patches import Patch

_SURROUNDINGS = 40  # characters


@dataclass(frozen=True)
class Format:
    source: str
    syntax: str = ""  # characters that would be read as markup
    structure: re.Pattern[str] | None = None  # markup that ordinary characters could make or unmake
    default_marks: Marks = field(default_factory=Marks)

    @cached_property
    def marks(self) -> Marks:
        return self.default_marks.updated_by(self.source)

    def can_hold(self, text: str) -> bool:
        """Whether `text` would be read as itself."""
        return text.isprintable() and not any(character in self.syntax for character in text)

    def survives(self, patch: Patch) -> bool:
        """Whether the markup around a patch stays what it is."""
        if self.structure is None:
            return True
        before = self.source[max(patch.start - _SURROUNDINGS, 0) : patch.start]
        after = self.source[patch.end : patch.end + _SURROUNDINGS]
        old, new = (
            before + middle + after for middle in (self.source[patch.start : patch.end], patch.replacement)
        )
        return self.structure.findall(old) == self.structure.findall(new)
