"""The editor, the embedder, the filler and the fluency model."""
