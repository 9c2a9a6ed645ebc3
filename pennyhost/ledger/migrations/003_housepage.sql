---- Questions that no fact answered

CREATE TABLE questions (
    id {serial},
    call_id TEXT NOT NULL,
    words TEXT NOT NULL,              -- the guest's own
    asked_at BIGINT NOT NULL
);
