"""Edits that change a label, or keep it."""
