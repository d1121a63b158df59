"""Blocks as HTML, for the page and for reports."""
