"""The emoji paper's bidirectional LSTM."""
