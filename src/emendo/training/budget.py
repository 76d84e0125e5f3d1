"""The wall-clock time that a training command may take."""

from time import monotonic


class Budget:
    """`minutes` from now, or no limit. Make it before importing PyTorch, which takes seconds."""

    def __init__(self, minutes: float | None = None) -> None:
        self.minutes = minutes
        self._began = monotonic()

    def left(self, *, reserve: float = 0.0) -> float | None:
        """The minutes to go, less `reserve` for later work, which gets a third of the whole at most."""
        if self.minutes is None:
            return None
        spent = (monotonic() - self._began) / 60
        return max(self.minutes - spent - min(reserve, self.minutes / 3), 1e-3)

    @property
    def exhausted(self) -> bool:
        return self.minutes is not None and monotonic() - self._began >= 60 * self.minutes
