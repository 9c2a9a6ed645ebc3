"""English: its grammars, and its catalogue of messages."""
