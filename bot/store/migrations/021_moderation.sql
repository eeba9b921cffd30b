-- Members whom a community's moderators keep out of its games. `forget` erases the name, and not the bar.
CREATE TABLE community_bars (
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (community, person)
) WITHOUT ROWID;

-- The channels or topics that a community keeps the bot to. With none, it plays in all.
CREATE TABLE community_channels (
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    channel TEXT NOT NULL,
    topic TEXT NOT NULL,
    title TEXT NOT NULL, -- '' where the platform gives none
    PRIMARY KEY (community, channel, topic)
) WITHOUT ROWID;

-- 0: only moderators and `organisers` may open tournaments.
ALTER TABLE communities ADD COLUMN anyone_organises INTEGER NOT NULL DEFAULT 1;
CREATE TABLE organisers (
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (community, person)
) WITHOUT ROWID;

-- What moderators and hosts have done. A person is NULL, and their name '', once they have been forgotten.
CREATE TABLE moderation_log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    at REAL NOT NULL,
    act TEXT NOT NULL,
    person TEXT, -- who did it
    name TEXT NOT NULL,
    other TEXT, -- to whom
    subject TEXT NOT NULL, -- their name, or a channel's title
    table_id INTEGER
);
CREATE INDEX moderation_log_by_community ON moderation_log (community);
