-- The channel that a thread is in, noted where a community keeps the bot to chosen channels.
CREATE TABLE community_threads (
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    channel TEXT NOT NULL,
    parent TEXT NOT NULL,
    PRIMARY KEY (community, channel)
) WITHOUT ROWID;
