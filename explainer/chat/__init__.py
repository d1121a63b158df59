"""Understanding questions, and the state of a conversation."""
