"""What the rule-based methods know of English words and grammar."""
