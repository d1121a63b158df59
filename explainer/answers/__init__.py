"""What several operations draw or work out alike: sentences, tables and the report."""
