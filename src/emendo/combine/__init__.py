"""Combining systems: pool their edits, rate each one, and keep the best compatible set."""

from emendo.combine.combination import METHODS, Combination
from emendo.combine.system import CombinedSystem

__all__ = ["METHODS", "Combination", "CombinedSystem"]
