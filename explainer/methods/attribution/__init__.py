"""Which words a label rests on. One file a method."""
