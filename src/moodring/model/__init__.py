"""A model as users meet it: tasks, predictions, explanations and the file."""
