-- The area that the guest asked for or agreed to, by its name in the house file; '' if none.
ALTER TABLE bookings ADD COLUMN area TEXT NOT NULL DEFAULT '';
ALTER TABLE waitlist ADD COLUMN area TEXT NOT NULL DEFAULT '';
