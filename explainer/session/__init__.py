"""A conversation: its state, paging, consent and history."""
