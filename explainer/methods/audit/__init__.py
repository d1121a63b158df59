"""Where a model fails across a dataset: slices, suspect labels, patterns and saved cases."""
