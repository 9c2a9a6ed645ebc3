ALTER TABLE calls ADD COLUMN withheld INTEGER NOT NULL DEFAULT 0;  -- 1 if no number came with it
ALTER TABLE calls ADD COLUMN seen INTEGER NOT NULL DEFAULT 0;  -- what the platform did, as bits
