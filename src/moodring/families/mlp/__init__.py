"""The sentiment paper's perceptron on Word2Vec vectors."""
