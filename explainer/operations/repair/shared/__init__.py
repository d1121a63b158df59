"""Pieces of the operations beside this folder."""
