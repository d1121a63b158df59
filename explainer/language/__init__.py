"""From words to a request, and nothing else."""
