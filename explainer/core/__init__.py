"""Text, blocks, errors, limits, progress and settings."""
