"""Correcting a corpus on a Dask cluster: text, JSON lines or Parquet, in shards that outlive the run."""

from emendo.batch.run import Report, correct_corpus

__all__ = ["Report", "correct_corpus"]
