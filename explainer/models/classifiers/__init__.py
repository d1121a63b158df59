"""What is explained, and what judges."""
