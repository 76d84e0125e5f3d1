"""Phrase-based statistical translation, the baseline of Yuan and Briscoe (2016), section 4.3."""

from emendo.systems.smt.system import PhraseBased

__all__ = ["PhraseBased"]
