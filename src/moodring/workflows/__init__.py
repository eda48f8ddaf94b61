"""What users call to make a model from another."""
