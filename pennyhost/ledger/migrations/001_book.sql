-- Instants are seconds since 1970 UTC. `day` (2027-03-05) is the service day and `time` (19:30) the
-- clock on the wall, so 00:30 on Friday night has Friday's date.

-- Everything that takes a table: bookings, holds (which expire) and the staff's blocks.
CREATE TABLE bookings (
    id {serial},
    code TEXT,
    status TEXT NOT NULL CHECK (
        status IN ('held', 'blocked', 'booked', 'seated', 'finished', 'no_show', 'cancelled')
    ),
    day TEXT NOT NULL,
    time TEXT NOT NULL,
    starts BIGINT NOT NULL,
    ends BIGINT NOT NULL,
    party_size INTEGER NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,           -- folded, for comparing and searching
    phone TEXT NOT NULL,
    phone_called INTEGER NOT NULL,    -- 1 when `phone` is the caller ID of the call that booked
    text_to TEXT NOT NULL,            -- the number that asked for a confirmation text
    notes TEXT NOT NULL,
    tables TEXT NOT NULL,             -- names, one to a line
    pinned INTEGER NOT NULL,
    late_minutes INTEGER,             -- set once the party has rung ahead, 0 if they gave no figure
    source TEXT NOT NULL,
    call_id TEXT,
    revision INTEGER,
    expires BIGINT,
    replaces BIGINT,                  -- the booking that this hold would change
    version INTEGER NOT NULL,
    created_at BIGINT NOT NULL,
    CHECK (ends > starts),
    CHECK (party_size > 0 OR status = 'blocked'),
    CHECK ((status = 'held') = (expires IS NOT NULL)),
    CHECK ((status IN ('held', 'blocked')) = (code IS NULL))
);
-- One proposal makes one booking, whatever the code above it does.
CREATE UNIQUE INDEX bookings_by_proposal ON bookings (call_id, revision) WHERE call_id IS NOT NULL;
CREATE UNIQUE INDEX bookings_by_code ON bookings (code) WHERE code IS NOT NULL;
CREATE INDEX bookings_by_day ON bookings (day, starts, ends);
CREATE INDEX bookings_by_phone ON bookings (phone, starts);
CREATE INDEX holds_by_expiry ON bookings (expires) WHERE expires IS NOT NULL;
CREATE INDEX no_shows_by_phone ON bookings (phone, day) WHERE status = 'no_show';
-- Search: a number by its last four digits, and a name from each of its first four words on.
-- ledger/search.py must spell these expressions the same way.
CREATE INDEX bookings_by_last_four ON bookings (substr(phone, length(phone) - 3), starts)
    WHERE code IS NOT NULL;
CREATE INDEX bookings_by_word_1 ON bookings (name_key) WHERE code IS NOT NULL;
CREATE INDEX bookings_by_word_2 ON bookings (
    ltrim(ltrim(name_key, 'abcdefghijklmnopqrstuvwxyz0123456789')),
    name_key
) WHERE code IS NOT NULL AND name_key LIKE '% %';
CREATE INDEX bookings_by_word_3 ON bookings (
    ltrim(ltrim(ltrim(ltrim(name_key, 'abcdefghijklmnopqrstuvwxyz0123456789')), 'abcdefghijklmnopqrstuvwxyz0123456789')),
    name_key
) WHERE code IS NOT NULL AND name_key LIKE '% % %';
CREATE INDEX bookings_by_word_4 ON bookings (
    ltrim(ltrim(ltrim(ltrim(ltrim(ltrim(name_key, 'abcdefghijklmnopqrstuvwxyz0123456789')), 'abcdefghijklmnopqrstuvwxyz0123456789')), 'abcdefghijklmnopqrstuvwxyz0123456789')),
    name_key
) WHERE code IS NOT NULL AND name_key LIKE '% % % %';

CREATE TABLE history (
    id {serial},
    booking_id BIGINT NOT NULL REFERENCES bookings (id),
    at BIGINT NOT NULL,
    actor TEXT NOT NULL,              -- "call ID", "text ID", "stand", "import" and so on
    what TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX history_by_booking ON history (booking_id);

-- An empty `service` closes the whole date. A named one stops phone bookings for that service.
CREATE TABLE closures (
    day TEXT NOT NULL,
    service TEXT NOT NULL,
    PRIMARY KEY (day, service)
);

CREATE TABLE calls (
    id TEXT PRIMARY KEY,
    caller TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    ended_at BIGINT,
    state TEXT,                       -- JSON while the call lasts
    outcome TEXT NOT NULL DEFAULT '',
    summary TEXT NOT NULL DEFAULT ''  -- the model's words, which decide nothing
);
CREATE INDEX calls_by_start ON calls (started_at);
CREATE INDEX open_calls ON calls (started_at) WHERE ended_at IS NULL;

-- Times that a caller asked for and that were full.
CREATE TABLE turnaways (
    day TEXT NOT NULL,
    time TEXT NOT NULL,
    call_id TEXT NOT NULL,
    party_size INTEGER NOT NULL,
    PRIMARY KEY (day, time, call_id)
);

CREATE TABLE inbox (
    id {serial},
    kind TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    name TEXT NOT NULL,
    phone TEXT NOT NULL,
    body TEXT NOT NULL,
    party_size INTEGER,
    day TEXT,
    booking_id BIGINT REFERENCES bookings (id),
    call_id TEXT,
    done_at BIGINT
);
CREATE INDEX open_inbox ON inbox (kind, booking_id) WHERE done_at IS NULL;
CREATE INDEX inbox_by_booking ON inbox (booking_id);  -- or letting a hold go would read them all
CREATE INDEX done_inbox ON inbox (done_at) WHERE done_at IS NOT NULL;
CREATE INDEX misfits_by_day ON inbox (day) WHERE kind = 'misfit';

CREATE TABLE waitlist (
    id {serial},
    status TEXT NOT NULL CHECK (status IN ('waiting', 'room', 'offered', 'done')),
    day TEXT NOT NULL,
    earliest TEXT NOT NULL,
    latest TEXT NOT NULL,
    party_size INTEGER NOT NULL,
    name TEXT NOT NULL,
    phone TEXT NOT NULL,
    text_to TEXT NOT NULL,            -- the calling number, if the party agreed to texts
    room_at TEXT,                     -- the time that has come free
    call_id TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    -- A party gets one offer by text. Its hold has the call_id "offer " and this code.
    offer_code TEXT,
    offer_at TEXT,                    -- the time that was offered
    lapsed INTEGER NOT NULL DEFAULT 0,  -- 1 once it went unanswered
    booking_id BIGINT                 -- the booking that accepting made
);
CREATE UNIQUE INDEX waitlist_by_offer ON waitlist (offer_code) WHERE offer_code IS NOT NULL;
CREATE INDEX open_waitlist ON waitlist (day) WHERE status <> 'done';

-- `status` runs waiting, sending, unknown, queued, sent, and ends delivered, failed or dropped.
CREATE TABLE outbox (
    id {serial},
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    number TEXT NOT NULL,
    body TEXT NOT NULL,
    booking_id BIGINT REFERENCES bookings (id),
    created_at BIGINT NOT NULL,
    about TEXT NOT NULL DEFAULT '',   -- in a staff alert, the number of the guest that it quotes
    wait_id BIGINT,                   -- the party that an offer is for
    due_at BIGINT,                    -- set only while waiting or sending
    expires BIGINT NOT NULL DEFAULT 0,  -- dropped if unsent by then
    attempts INTEGER NOT NULL DEFAULT 0,
    tried_at BIGINT,                  -- the latest attempt
    secret TEXT NOT NULL DEFAULT '',  -- a delivery report must quote it
    inbox_id BIGINT                   -- where staff were told of trouble
);
CREATE INDEX unsent_by_time ON outbox (due_at, id) WHERE due_at IS NOT NULL;
CREATE INDEX unsent_by_number ON outbox (number, id) WHERE due_at IS NOT NULL;
CREATE INDEX outbox_by_number ON outbox (number, created_at);
CREATE INDEX outbox_by_booking ON outbox (booking_id);

-- Texts received. A guest's own words are kept only in the inbox.
CREATE TABLE inbound (
    id {serial},
    message_id TEXT NOT NULL UNIQUE,
    number TEXT NOT NULL,             -- the sender
    at BIGINT NOT NULL,
    kind TEXT NOT NULL,               -- what came of it, for the limits
    reply TEXT NOT NULL               -- may hold a booking's code and time
);
CREATE INDEX inbound_by_number ON inbound (number, at);

-- Numbers that sent STOP. Erasing a row lets Penny text that number again.
CREATE TABLE opt_outs (number TEXT PRIMARY KEY);

-- Wrong passwords at the host stand's door, kept only for as long as they count.
CREATE TABLE login_tries (
    address TEXT NOT NULL,
    at BIGINT NOT NULL
);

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

-- Written to find out whether the book can be written.
CREATE TABLE pulse (beats BIGINT NOT NULL);
INSERT INTO pulse (beats) VALUES (0);
