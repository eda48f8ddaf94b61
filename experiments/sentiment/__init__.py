"""Recognising emotion in tweets with Word2Vec and a multilayer perceptron."""
