"""Hearing (a caller's words to values) and saying (values to words)."""
