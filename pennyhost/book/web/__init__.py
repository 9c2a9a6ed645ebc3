"""The rules that only the booking page needs."""
