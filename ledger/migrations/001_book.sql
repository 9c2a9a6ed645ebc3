-- Instants are seconds since 1970 UTC. `day` (2027-03-05) is the service day and `time` (19:30) the
-- clock on the wall, so 00:30 on Friday night has Friday's date.

-- Everything that takes a table: bookings, holds (which expire) and the staff's blocks.
CREATE TABLE bookings (
    id {serial},
    code TEXT UNIQUE,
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
CREATE INDEX bookings_by_day ON bookings (day, starts, ends);
CREATE INDEX bookings_by_phone ON bookings (phone, starts);
CREATE INDEX holds_by_expiry ON bookings (expires) WHERE expires IS NOT NULL;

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
    created_at BIGINT NOT NULL
);
CREATE INDEX open_waitlist ON waitlist (day) WHERE status <> 'done';

CREATE TABLE outbox (
    id {serial},
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    number TEXT NOT NULL,
    body TEXT NOT NULL,
    booking_id BIGINT REFERENCES bookings (id),
    created_at BIGINT NOT NULL
);
CREATE INDEX outbox_by_number ON outbox (number, created_at);
CREATE INDEX outbox_by_booking ON outbox (booking_id);

CREATE TABLE pulse (beats BIGINT NOT NULL);
INSERT INTO pulse (beats) VALUES (0);
