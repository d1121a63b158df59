"""Pieces that operations of several groups use."""
