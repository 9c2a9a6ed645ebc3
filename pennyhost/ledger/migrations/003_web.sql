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
