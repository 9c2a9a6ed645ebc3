-- What a waiting party asked for, which goes on to its booking.
ALTER TABLE waitlist ADD COLUMN notes TEXT NOT NULL DEFAULT '';
-- When staff took the party off the list, which they can undo.
ALTER TABLE waitlist ADD COLUMN removed_at BIGINT;
CREATE INDEX waitlist_by_call ON waitlist (call_id);
CREATE INDEX offered_waitlist ON waitlist (text_to) WHERE status = 'offered';
CREATE INDEX removed_waitlist ON waitlist (removed_at) WHERE removed_at IS NOT NULL;
