"""Polyjuice (Wu et al., arXiv 2101.00288): edits of a chosen kind, whatever they do to the label."""
