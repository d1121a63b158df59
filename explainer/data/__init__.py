"""Reading tables, and the dataset with its filters."""
