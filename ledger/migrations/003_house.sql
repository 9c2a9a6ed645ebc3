-- Each version of the house's text. The newest is in force on every server.
CREATE TABLE houses (
    id {serial},
    digest TEXT NOT NULL,             -- of the text, since a restore can give an id to another
    source TEXT NOT NULL,             -- the file's path, or empty for the sample house
    saved_at BIGINT NOT NULL,         -- the file's own time, in nanoseconds
    created_at BIGINT NOT NULL,
    first_night TEXT NOT NULL,        -- spans are worked out under this version from here on
    next_night TEXT,                  -- how far that has got, until it is done
    text TEXT NOT NULL                -- last, so that reading the other columns never touches it
);
CREATE INDEX blocks_by_day ON bookings (day) WHERE status = 'blocked';
CREATE INDEX house_file_warnings ON inbox (id) WHERE kind = 'house_file';
CREATE INDEX lost_blocks_by_day ON inbox (day) WHERE kind = 'lost_block';
