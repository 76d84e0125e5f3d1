"""Synthetic errors, and the trainers of each kind of system."""
