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
