"""What staff do to the book, and what they see of it."""
