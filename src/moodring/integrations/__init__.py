"""moodring inside other tools: scikit-learn and Spark."""
