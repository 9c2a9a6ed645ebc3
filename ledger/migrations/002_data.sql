-- One row, about the book itself.
CREATE TABLE upkeep (
    place TEXT NOT NULL,              -- where it is kept; a copy finds itself somewhere else
    backup_day TEXT NOT NULL,         -- the day of the daily backup that was made last
    backup_failure TEXT NOT NULL      -- why the latest try failed, if it did
);
INSERT INTO upkeep (place, backup_day, backup_failure) VALUES ('', '', '');

-- The bookings that each call proved its right to. Its summary may speak of their guests.
CREATE TABLE lookups (
    booking_id BIGINT NOT NULL REFERENCES bookings (id) ON DELETE CASCADE,
    call_id TEXT NOT NULL,
    PRIMARY KEY (booking_id, call_id)
);

-- Where a forgotten guest's number stood, so that a restore can find it in an older copy.
CREATE TABLE forgotten (
    place TEXT NOT NULL,              -- table.column
    row_id TEXT NOT NULL,
    remainder INTEGER NOT NULL,       -- of the number by 97, in case the row once held another
    PRIMARY KEY (place, row_id)
);
