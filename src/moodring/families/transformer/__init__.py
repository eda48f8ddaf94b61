"""Any Hugging Face encoder, fine-tuned."""
