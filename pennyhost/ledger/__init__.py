"""Where the book is kept: connections, transactions, SQL and migrations. It decides nothing."""
