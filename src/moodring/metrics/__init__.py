"""Scores and calibration measures."""
