"""The restaurant as plain values and pure arithmetic: its file, calendar and floor."""
