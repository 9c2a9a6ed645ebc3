-- A guest's details are in outbox (number, body), inbound (number, reply), opt_outs (number) and
-- waitlist (name, phone, text_to). A staff alert in outbox goes to the staff's number, and its body
-- quotes the guest whose number is in `about`. No row elsewhere refers to a row of these tables.

-- outbox.status runs waiting, sending, unknown, queued, sent, and ends delivered, failed or dropped.
ALTER TABLE outbox ADD COLUMN about TEXT NOT NULL DEFAULT '';   -- the guest in a staff alert
ALTER TABLE outbox ADD COLUMN wait_id BIGINT;                   -- the party that an offer is for
ALTER TABLE outbox ADD COLUMN due_at BIGINT;                    -- set only while waiting or sending
ALTER TABLE outbox ADD COLUMN expires BIGINT NOT NULL DEFAULT 0;  -- dropped if unsent by then
ALTER TABLE outbox ADD COLUMN attempts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN tried_at BIGINT;                  -- the latest attempt
ALTER TABLE outbox ADD COLUMN secret TEXT NOT NULL DEFAULT '';  -- a delivery report must quote it
ALTER TABLE outbox ADD COLUMN inbox_id BIGINT;                  -- where staff were told of trouble
CREATE INDEX unsent_by_time ON outbox (due_at, id) WHERE due_at IS NOT NULL;
CREATE INDEX unsent_by_number ON outbox (number, id) WHERE due_at IS NOT NULL;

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

-- A party gets one offer by text. Its hold is the row of bookings with call_id "offer " + the code.
ALTER TABLE waitlist ADD COLUMN offer_code TEXT;
ALTER TABLE waitlist ADD COLUMN offer_at TEXT;                  -- the time that was offered
ALTER TABLE waitlist ADD COLUMN lapsed INTEGER NOT NULL DEFAULT 0;  -- 1 once it went unanswered
ALTER TABLE waitlist ADD COLUMN booking_id BIGINT;              -- the booking that accepting made
CREATE UNIQUE INDEX waitlist_by_offer ON waitlist (offer_code) WHERE offer_code IS NOT NULL;
