"""Builds the built-in model from the public data sets: `python -m recipes`."""
