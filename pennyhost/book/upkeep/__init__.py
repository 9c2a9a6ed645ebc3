"""What the book does for itself: backups, forgetting, and following the house file."""
