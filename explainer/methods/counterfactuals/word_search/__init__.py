"""What the searches that swap single words have in common."""
