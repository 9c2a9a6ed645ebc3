-- What a guest with no proof asked for, as JSON. Empty for every other kind of item.
ALTER TABLE inbox ADD COLUMN asked TEXT NOT NULL DEFAULT '';
CREATE INDEX unproved_by_call ON inbox (call_id) WHERE asked <> '';
CREATE INDEX lateness_by_day ON inbox (day) WHERE kind = 'unproved_late';

-- What staff have put out for the day. Only the latest day is kept.
CREATE TABLE bulletins (
    id {serial},
    day TEXT NOT NULL,
    notice TEXT NOT NULL,
    wait_minutes INTEGER,
    wait_at BIGINT NOT NULL
);
