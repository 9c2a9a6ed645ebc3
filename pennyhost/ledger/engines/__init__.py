"""SQLite and PostgreSQL, and the one thread that writes to either."""
