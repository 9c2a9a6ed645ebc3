"""The `penny` command."""
