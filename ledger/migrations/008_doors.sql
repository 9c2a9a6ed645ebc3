-- Each browser that has signed in to the host stand, and its latest sign-in.
CREATE TABLE stand_devices (
    id TEXT PRIMARY KEY,
    session TEXT UNIQUE, -- NULL once it has signed out
    address TEXT NOT NULL,
    at BIGINT NOT NULL
);
