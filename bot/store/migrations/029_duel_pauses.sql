-- How long one person may not challenge another again. It holds only digests, so that it can outlast `forget`.
CREATE TABLE duel_pauses (
    mark TEXT PRIMARY KEY, -- of the two
    sender TEXT NOT NULL, -- of the challenger, for the day's limit
    sent_at REAL NOT NULL,
    until REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX duel_pauses_by_sender ON duel_pauses (sender);
