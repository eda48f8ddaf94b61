"""`moodring.adapt`: correcting a model, and keeping the rest of it."""
