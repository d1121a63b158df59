"""Causal effects of concepts, after LIBERTy (arXiv 2601.10700)."""
