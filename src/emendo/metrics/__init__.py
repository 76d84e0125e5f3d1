"""The metrics of grammatical error correction."""
