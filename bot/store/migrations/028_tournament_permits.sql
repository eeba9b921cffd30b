ALTER TABLE tournaments ADD COLUMN held_before REAL NOT NULL DEFAULT 0; -- seconds, in this round
ALTER TABLE tournaments ADD COLUMN restored INTEGER NOT NULL DEFAULT 0; -- its sign-up came back from a copy
-- What a weekly tournament needs to ask again whether it may be opened.
ALTER TABLE tournaments ADD COLUMN by_moderator INTEGER NOT NULL DEFAULT 0;
