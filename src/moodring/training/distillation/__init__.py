"""Teaching a fast model to answer as a slower one does."""
