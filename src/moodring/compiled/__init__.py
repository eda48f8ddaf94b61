"""What the tokeniser and the kernel share: compiler settings and portable vectors."""
