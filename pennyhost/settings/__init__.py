"""`.env` and the environment, as one model."""
