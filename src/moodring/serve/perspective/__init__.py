"""The protocol of Google's Perspective API, so that its clients need only another address."""
