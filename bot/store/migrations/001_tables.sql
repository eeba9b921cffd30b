CREATE TABLE notes (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- NULL in a setting means that the community has not chosen.
CREATE TABLE communities (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    external TEXT NOT NULL,
    owner TEXT, -- the person, when this is their own chat with the bot
    language TEXT,
    mode TEXT,
    hands INTEGER,
    tute INTEGER,
    pace TEXT,
    chips INTEGER NOT NULL DEFAULT 1,
    season INTEGER NOT NULL DEFAULT 1,
    greeted INTEGER NOT NULL DEFAULT 0,
    left_at REAL,
    UNIQUE (platform, external)
);
CREATE INDEX communities_by_owner ON communities (platform, owner) WHERE owner IS NOT NULL;

-- AUTOINCREMENT, so that an old button can never name a newer table.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    channel TEXT NOT NULL,
    topic TEXT NOT NULL,
    language TEXT NOT NULL,
    mode TEXT NOT NULL,
    players INTEGER NOT NULL,
    hands INTEGER NOT NULL,
    tute INTEGER NOT NULL,
    room TEXT NOT NULL,
    pace TEXT NOT NULL,
    host TEXT,
    ending TEXT,
    deadline REAL,
    armed_at REAL, -- when the deadline was set
    paused INTEGER NOT NULL DEFAULT 0,
    hinted INTEGER NOT NULL DEFAULT 0,
    invited TEXT NOT NULL DEFAULT '[]',
    follows INTEGER, -- the table that this one is a rematch of
    ended_at REAL,
    -- The public message, the hand that it shows, and how many such messages there have been.
    board TEXT,
    board_hand INTEGER NOT NULL DEFAULT 1,
    boards INTEGER NOT NULL DEFAULT 0,
    -- The message that calls the player in turn, and which turn that is.
    nudge TEXT,
    nudge_turn INTEGER,
    cleared INTEGER NOT NULL DEFAULT 0 -- the table's end has been shown, and nothing more will be
);
CREATE INDEX tables_by_community ON tables (community, ending);
CREATE INDEX tables_on_show ON tables (community) WHERE NOT cleared;
CREATE INDEX tables_by_forerunner ON tables (follows) WHERE follows IS NOT NULL;
CREATE INDEX tables_by_end ON tables (ended_at) WHERE ended_at IS NOT NULL;

CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    person TEXT,
    name TEXT NOT NULL,
    level TEXT,
    presence TEXT NOT NULL,
    misses INTEGER NOT NULL,
    wants_end INTEGER NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
CREATE INDEX seats_by_person ON seats (person) WHERE person IS NOT NULL;

-- `record` is a hand record: the deal and the actions so far. The state is its replay.
CREATE TABLE hands (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

-- Private screens that can be reached without a secret.
CREATE TABLE windows (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    person TEXT NOT NULL,
    language TEXT NOT NULL,
    address TEXT NOT NULL,
    PRIMARY KEY (table_id, person)
) WITHOUT ROWID;
