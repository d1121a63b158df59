"""Why a text gets its label."""
