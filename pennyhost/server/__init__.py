"""What every route shares: passwords, limits, deadlines, health, the log and chores."""
