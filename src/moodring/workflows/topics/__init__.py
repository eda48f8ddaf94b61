"""Finding the topics of unlabelled messages, or learning those that a user describes."""
