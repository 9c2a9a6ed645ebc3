"""Spanish: its grammars, and its catalogue of messages."""
