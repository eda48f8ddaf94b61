"""A linear support vector machine on tf-idf n-grams."""
