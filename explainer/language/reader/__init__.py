"""A small network that reads a whole turn without the rules, so that each can check the other."""
