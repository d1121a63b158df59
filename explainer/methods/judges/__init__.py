"""Models that read a text without seeing the classifier's answer."""
