"""Kinds of edit that the model gets wrong."""
