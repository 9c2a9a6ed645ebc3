---- The book's own upkeep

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

---- The house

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

---- Texts and the waitlist

-- What a waiting party asked for, which goes on to its booking.
ALTER TABLE waitlist ADD COLUMN notes TEXT NOT NULL DEFAULT '';
-- When staff took the party off the list, which they can undo.
ALTER TABLE waitlist ADD COLUMN removed_at BIGINT;
CREATE INDEX waitlist_by_call ON waitlist (call_id);
CREATE INDEX offered_waitlist ON waitlist (text_to) WHERE status = 'offered';
CREATE INDEX removed_waitlist ON waitlist (day) WHERE removed_at IS NOT NULL;

-- What a text said of its booking: "2027-03-05 19:30 4", "cancelled" or "closed".
ALTER TABLE outbox ADD COLUMN news TEXT NOT NULL DEFAULT '';
-- How many inbox items an alert to staff stands for.
ALTER TABLE outbox ADD COLUMN gathered INTEGER NOT NULL DEFAULT 1;
CREATE INDEX outbox_by_try ON outbox (tried_at);
CREATE INDEX told_closed ON outbox (booking_id) WHERE news = 'closed';
CREATE INDEX replies_by_time ON inbound (at) WHERE reply <> '';
CREATE INDEX text_limit_warning ON inbox (id) WHERE kind = 'text_limit';

-- A reminder counts for the day that it was about, which is at most 24 hours after it was made.
UPDATE outbox SET news = (SELECT day FROM bookings WHERE id = outbox.booking_id)
WHERE kind = 'reminder' AND EXISTS (
    SELECT 1 FROM bookings WHERE id = outbox.booking_id AND starts <= outbox.created_at + 30 * 3600
);
-- A number that staff have since replaced is told no more.
UPDATE outbox SET kind = 'former' WHERE kind = 'confirmation' AND EXISTS (
    SELECT 1 FROM history
    WHERE booking_id = outbox.booking_id AND at >= outbox.created_at AND (
        (what = 'edited' AND detail LIKE 'phone%')
        OR (what = 'changed' AND detail LIKE '% new phone%')
    )
);
-- A party that took an offer by text is told of changes.
UPDATE bookings SET text_to = phone
WHERE source = 'waitlist' AND status = 'booked' AND phone_called = 1 AND text_to = '';

---- The host stand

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

---- Imports

-- Each file that has been imported.
CREATE TABLE imports (
    id {serial},
    name TEXT NOT NULL,               -- of the file
    digest TEXT NOT NULL,             -- of its bytes
    at BIGINT NOT NULL,
    saved INTEGER NOT NULL,           -- 0 until all its batches are queued, and none counts
    added INTEGER NOT NULL,
    updated INTEGER NOT NULL,
    taken_back_at BIGINT,
    kept INTEGER NOT NULL             -- the bookings that taking it back had to leave
);
CREATE INDEX imports_by_state ON imports (saved, id);

-- An `import_id` of 0 is from format 1, which kept no record of its imports.
ALTER TABLE import_batches ADD COLUMN import_id BIGINT NOT NULL DEFAULT 0;
CREATE INDEX batches_by_import ON import_batches (import_id, id);
ALTER TABLE imported ADD COLUMN import_id BIGINT NOT NULL DEFAULT 0;
CREATE INDEX imported_by_import ON imported (import_id, booking_id);
-- The booking's version as an import last left it. With any other, Penny has changed it.
ALTER TABLE imported ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
-- The old system's confirmation number, as its letters and digits alone, in capitals.
ALTER TABLE imported ADD COLUMN confirmation TEXT;
CREATE INDEX imported_by_confirmation ON imported (confirmation) WHERE confirmation IS NOT NULL;
CREATE INDEX imported_by_reference ON imported (reference) WHERE reference <> 0;

-- A booking as it was before a later file updated it, for taking that file back.
CREATE TABLE import_updates (
    id {serial},
    import_id BIGINT NOT NULL REFERENCES imports (id),
    booking_id BIGINT NOT NULL REFERENCES bookings (id) ON DELETE CASCADE,
    day TEXT NOT NULL,
    time TEXT NOT NULL,
    party_size INTEGER NOT NULL,
    name TEXT NOT NULL,
    phone TEXT NOT NULL,
    status TEXT NOT NULL,
    tables TEXT NOT NULL,
    notes TEXT NOT NULL,
    wait_id BIGINT                    -- the waiting party that the update took off the list
);
CREATE INDEX updates_by_import ON import_updates (import_id, booking_id);
CREATE INDEX updates_by_booking ON import_updates (booking_id, import_id);

-- The file in hand at the host stand, here so that every server shows the same page.
CREATE TABLE uploads (
    id {serial},
    name TEXT NOT NULL,
    at BIGINT NOT NULL,               -- of the last sign of life
    run INTEGER NOT NULL,             -- counts the readings; only the latest may report
    answers TEXT NOT NULL,            -- JSON
    importing INTEGER NOT NULL,       -- 0 for a check
    stage TEXT NOT NULL,
    percent INTEGER NOT NULL,
    outcome TEXT NOT NULL             -- JSON, or empty while it is being read
);
CREATE INDEX uploads_by_time ON uploads (at);
CREATE TABLE upload_parts (
    id {serial},
    upload_id BIGINT NOT NULL REFERENCES uploads (id) ON DELETE CASCADE,
    bytes TEXT NOT NULL               -- base64
);
CREATE INDEX parts_by_upload ON upload_parts (upload_id, id);

---- Calls

ALTER TABLE calls ADD COLUMN withheld INTEGER NOT NULL DEFAULT 0;  -- 1 if no number came with it
ALTER TABLE calls ADD COLUMN seen INTEGER NOT NULL DEFAULT 0;  -- what the platform did, as bits

---- Signing in

-- Each browser that has signed in to the host stand, and its latest sign-in.
CREATE TABLE stand_devices (
    id TEXT PRIMARY KEY,
    session TEXT UNIQUE, -- NULL once it has signed out
    address TEXT NOT NULL,
    at BIGINT NOT NULL
);

---- Areas

-- The area that the guest asked for or agreed to, by its name in the house file; '' if none.
ALTER TABLE bookings ADD COLUMN area TEXT NOT NULL DEFAULT '';
ALTER TABLE waitlist ADD COLUMN area TEXT NOT NULL DEFAULT '';

---- Questions that no fact answered

CREATE TABLE questions (
    id {serial},
    call_id TEXT NOT NULL,
    words TEXT NOT NULL,              -- the guest's own
    asked_at BIGINT NOT NULL
);

ALTER TABLE import_updates ADD COLUMN area TEXT NOT NULL DEFAULT '';

---- Requests with no proof, and the day's bulletins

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

---- The booking page

-- What visitors have done that counts against a limit.
CREATE TABLE web_acts (
    id {serial},
    kind TEXT NOT NULL,
    visit TEXT NOT NULL,              -- the call_id of its hold, booking, wait or lead
    address TEXT NOT NULL,            -- a keyed hash of the network address
    mark TEXT NOT NULL,               -- a keyed hash by which a repeat is known, or empty
    at BIGINT NOT NULL
);
CREATE INDEX web_acts_by_address ON web_acts (address, kind, at);
CREATE INDEX web_acts_by_visit ON web_acts (visit, kind);
CREATE INDEX web_acts_by_time ON web_acts (kind, at);
