"""A file's bookings on their way into the book, and out again."""
