"""Spreadsheet files, read and written as plain values. Nothing here knows of the book."""
