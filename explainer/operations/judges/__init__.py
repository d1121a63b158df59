"""Asking, choosing and measuring the judges."""
