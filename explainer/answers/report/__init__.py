"""The report for a reviewer."""
