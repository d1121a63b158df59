"""Augmented data, and fine-tuning on it."""
