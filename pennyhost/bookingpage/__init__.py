"""The guests' booking page."""
