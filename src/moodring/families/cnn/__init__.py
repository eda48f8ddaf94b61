"""The emoji paper's convolutional network."""
