"""How well a model does, where it fails, and the report."""
