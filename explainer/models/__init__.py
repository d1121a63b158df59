"""The classifier under study, and the models that help to explain it."""
