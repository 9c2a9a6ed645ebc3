"""Who sits where, and the search that makes room. `floor` is the only way in."""
