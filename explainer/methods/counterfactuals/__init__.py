"""Edits that change, or keep, a label. Methods propose; shared code verifies."""
