"""`python -m moodring`."""

from moodring.cli import main

main()
