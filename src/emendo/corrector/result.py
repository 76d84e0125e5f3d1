"""What correcting a text gives."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from emendo.corrector.messages import category
from emendo.edits import Edit
from emendo.text import Patch, apply_patches


@dataclass(frozen=True)
class Correction:
    """Replace `original`, which lies at `start:end` in code points. An insertion has no original."""

    start: int
    end: int
    original: str
    replacement: str
    type: str
    confidence: float | None
    message: str
    systems: tuple[str, ...]
    sentence: int = field(default=0, repr=False, compare=False)  # its index in the draft
    edits: tuple[Edit, ...] = field(default=(), repr=False, compare=False)  # to that sentence's tokens

    @property
    def category(self) -> str:
        """The type without its operation."""
        return category(self.type)

    @property
    def patch(self) -> Patch:
        return Patch(self.start, self.end, self.replacement, self.edits)

    def to_dict(self) -> dict[str, Any]:
        return {
            "start": self.start,
            "end": self.end,
            "original": self.original,
            "replacement": self.replacement,
            "type": self.type,
            "confidence": None if self.confidence is None else round(self.confidence, 4),
            "message": self.message,
            "systems": list(self.systems),
        }


class Result:
    """A text and its corrections. Their types need a parser, so they are worked out when first read."""

    def __init__(
        self, text: str, patches: Iterable[Patch], describe: Callable[[], Iterable[Correction]]
    ) -> None:
        self.text = text
        self.patches = tuple(patches)
        self.corrected = apply_patches(text, self.patches)
        self._describe = describe

    @cached_property
    def corrections(self) -> tuple[Correction, ...]:
        """In order, and never overlapping."""
        return tuple(self._describe())

    def to_dict(self) -> dict[str, Any]:
        """What `emendo correct --format json` prints."""
        corrections = [correction.to_dict() for correction in self.corrections]
        return {"text": self.text, "corrected": self.corrected, "corrections": corrections}

    def __str__(self) -> str:
        return self.corrected

    def __repr__(self) -> str:
        return f"Result(text={self.text!r}, corrected={self.corrected!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and (self.text, self.corrections) == (other.text, other.corrections)

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, (self.text, self.patches, partial(tuple, self.corrections))
