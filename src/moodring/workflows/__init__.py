"""Whole jobs that users call: scoring files, adapting a model and finding topics."""
