"""Fine-tuning a copy of a classifier, and which training rows bear on a prediction."""
