"""The algorithms. They propose and measure, and know nothing of questions."""
