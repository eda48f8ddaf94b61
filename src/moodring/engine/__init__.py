"""The table kernel, which turns token ids into logits; the decisions made from them; and their threads."""
