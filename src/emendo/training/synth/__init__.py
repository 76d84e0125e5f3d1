"""Synthetic errors: clean sentences made wrong, with the edits that put them right."""
