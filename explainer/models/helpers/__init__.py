"""The editor, the critic, the embedder, the filler and the fluency model."""
