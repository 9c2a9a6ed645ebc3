"""The book's separate jobs. `reservations.py` puts them together into the rules of a call."""
