"""From the words of a turn to readings, and from a call back to words."""
