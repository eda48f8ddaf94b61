"""fastText, trained and run by its own library."""
