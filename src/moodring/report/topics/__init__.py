"""What messages are about: found from their words, or told by a topics model."""
