"""The experiments of the two papers that moodring grew from."""
