"""The built-in architecture: a convolution that the table kernel runs."""
