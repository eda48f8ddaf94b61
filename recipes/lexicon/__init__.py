"""The word list behind topics' names."""
