"""Estimators of what changing a concept would do to a prediction. None sees the true counterfactual."""
