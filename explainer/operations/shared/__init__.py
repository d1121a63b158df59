"""Pieces that several operations use."""
