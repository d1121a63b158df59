"""Correcting labels, fine-tuning and comparing."""
