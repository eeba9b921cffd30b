-- Who is looking for opponents, and from which chat. A person has one ticket.
CREATE TABLE tickets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    channel TEXT NOT NULL,
    topic TEXT NOT NULL,
    language TEXT NOT NULL,
    mode TEXT NOT NULL,
    pace TEXT NOT NULL,
    rating INTEGER NOT NULL,
    stage TEXT NOT NULL,
    since REAL NOT NULL, -- when they began to wait
    seen_at REAL NOT NULL, -- their last tap on the queue's buttons
    stage_at REAL NOT NULL,
    offered INTEGER NOT NULL DEFAULT 0 -- computers, for the wait
);
CREATE INDEX tickets_by_community ON tickets (community);

-- Whom a person refuses to be matched with. The queue goes by `mark`, a hash of the two ids, so that the
-- refusal stands when the other is forgotten.
CREATE TABLE avoided (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL,
    mark TEXT NOT NULL,
    other TEXT,
    name TEXT NOT NULL, -- as the person saw it
    neighbour INTEGER NOT NULL, -- they played from the same community
    UNIQUE (person, mark)
);
CREATE INDEX avoided_by_other ON avoided (other);

-- Who wants to be told when a table opens in a server or group.
CREATE TABLE watchers (
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    told_at REAL NOT NULL DEFAULT 0,
    told_of INTEGER, -- a table
    PRIMARY KEY (community, person)
) WITHOUT ROWID;
