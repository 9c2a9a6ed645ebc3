"""Who sits where, and the search that makes room. `floor.Floor` is the way in."""
