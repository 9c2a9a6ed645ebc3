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
