-- What each imported booking was in its file, so that it is known again after any change.
CREATE TABLE imported (
    booking_id BIGINT PRIMARY KEY REFERENCES bookings (id) ON DELETE CASCADE,
    day TEXT NOT NULL,
    mark BIGINT NOT NULL,             -- a hash of the row's terms, phone and code
    reference BIGINT NOT NULL         -- a hash of the row's code, or 0 if it had none
);
CREATE INDEX imported_by_day ON imported (day);

-- An import is committed here, whole, and then moved into `bookings` a batch at a time.
CREATE TABLE import_batches (
    id {serial},
    bookings TEXT NOT NULL            -- JSON
);
