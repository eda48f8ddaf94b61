"""What the cnn, bilstm and mlp families share. It is not a family itself."""
