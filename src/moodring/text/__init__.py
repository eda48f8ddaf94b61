"""The one tokeniser: UTF-8 bytes to words with their offsets, and words to token ids."""
