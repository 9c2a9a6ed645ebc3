"""The house file, its values and its calendar."""
