"""A loaded classifier with its data, judges and predictions. Conversations share one and never change it."""
