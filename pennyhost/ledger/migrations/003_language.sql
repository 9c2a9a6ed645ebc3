-- A guest's language, by its code. It is '' where none is known, as for a forgotten guest.
ALTER TABLE bookings ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE waitlist ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE calls ADD COLUMN language TEXT NOT NULL DEFAULT '';
ALTER TABLE inbox ADD COLUMN language TEXT NOT NULL DEFAULT '';
-- The language of a text: the one that it was asked for in, and then the one that it went in.
ALTER TABLE outbox ADD COLUMN language TEXT NOT NULL DEFAULT '';
-- As it was before an import updated the booking.
ALTER TABLE import_updates ADD COLUMN language TEXT NOT NULL DEFAULT 'en';

-- Today's notice by language, as JSON, in a house that has more than one.
ALTER TABLE bulletins ADD COLUMN wordings TEXT NOT NULL DEFAULT '';

-- A time that is no seating, and that staff agreed to for this booking.
ALTER TABLE bookings ADD COLUMN agreed_time TEXT;
UPDATE bookings SET agreed_time = time
WHERE id IN (SELECT booking_id FROM history WHERE detail LIKE '%Seating times%')
AND EXISTS (
    SELECT 1 FROM history
    WHERE booking_id = bookings.id AND detail LIKE '%Seating times%'
        AND (changes NOT LIKE '%"time": %' OR changes LIKE '%"' || bookings.time || '"]%')
);
