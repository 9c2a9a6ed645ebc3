-- Wrong passwords at the host stand's door, kept only for as long as they count.
CREATE TABLE login_tries (
    address TEXT NOT NULL,
    at BIGINT NOT NULL
);

CREATE INDEX no_shows_by_phone ON bookings (phone, day) WHERE status = 'no_show';
CREATE INDEX misfits_by_day ON inbox (day) WHERE kind = 'misfit';
CREATE INDEX done_inbox ON inbox (done_at) WHERE done_at IS NOT NULL;

-- Search: a number by its last four digits, and a name from each of its first four words on.
-- ledger/search.py must spell these expressions the same way.
CREATE INDEX bookings_by_last_four ON bookings (substr(phone, length(phone) - 3), starts);
CREATE INDEX bookings_by_word_1 ON bookings (name_key);
CREATE INDEX bookings_by_word_2 ON bookings (
    ltrim(ltrim(name_key, 'abcdefghijklmnopqrstuvwxyz0123456789')),
    name_key
) WHERE name_key LIKE '% %';
CREATE INDEX bookings_by_word_3 ON bookings (
    ltrim(ltrim(ltrim(ltrim(name_key, 'abcdefghijklmnopqrstuvwxyz0123456789')), 'abcdefghijklmnopqrstuvwxyz0123456789')),
    name_key
) WHERE name_key LIKE '% % %';
CREATE INDEX bookings_by_word_4 ON bookings (
    ltrim(ltrim(ltrim(ltrim(ltrim(ltrim(name_key, 'abcdefghijklmnopqrstuvwxyz0123456789')), 'abcdefghijklmnopqrstuvwxyz0123456789')), 'abcdefghijklmnopqrstuvwxyz0123456789')),
    name_key
) WHERE name_key LIKE '% % % %';
