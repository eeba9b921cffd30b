-- A bulletin that is refused for want of a permission is tried again.
ALTER TABLE bulletins ADD COLUMN refusals INTEGER NOT NULL DEFAULT 0;
ALTER TABLE bulletins ADD COLUMN retry_at REAL NOT NULL DEFAULT 0;
-- The last version that asked for a new message rather than an edit.
ALTER TABLE bulletins ADD COLUMN anew_at INTEGER NOT NULL DEFAULT 0;

-- A half-made move that the hand shows, such as a page of bids, as JSON.
ALTER TABLE windows ADD COLUMN choosing TEXT NOT NULL DEFAULT 'null';
