"""Coman et al., "Exploiting Deep Neural Networks for Tweet-based Emoji Prediction"."""
