"""Rows, predictions and what is loaded."""
