ALTER TABLE inbox ADD COLUMN time TEXT;

-- JSON, or empty: each column of the booking that changed, as [old, new].
ALTER TABLE history ADD COLUMN changes TEXT NOT NULL DEFAULT '';
-- JSON, or empty: how other parties sat before, for Undo. It holds ids and tables' names alone.
ALTER TABLE history ADD COLUMN floor TEXT NOT NULL DEFAULT '';
CREATE INDEX history_by_call ON history (actor) WHERE actor LIKE 'call %';
CREATE INDEX turnaways_by_call ON turnaways (call_id);

-- Names whose words are not plain, as in O'Brien and A.J. ledger/search.py has the same condition.
CREATE INDEX bookings_with_marks ON bookings (starts, name_key) WHERE code IS NOT NULL
    AND (name LIKE '%''%' OR name LIKE '%’%' OR name LIKE '%.%' OR name_key LIKE '_ _ %');

-- The stand's forms that have made a booking or a block, so that none makes a second.
CREATE TABLE sent_forms (
    token TEXT PRIMARY KEY,
    booking_id BIGINT NOT NULL,
    at BIGINT NOT NULL
);
CREATE INDEX sent_forms_by_time ON sent_forms (at);
