"""The HTTP API and its page. It needs the `serve` extra."""
