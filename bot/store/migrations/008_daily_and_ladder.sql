-- A day's deal. Days count from 1970, in UTC.
CREATE TABLE daily_deals (
    day INTEGER PRIMARY KEY,
    record TEXT NOT NULL,
    seed TEXT NOT NULL, -- of the computers' luck
    computers TEXT, -- JSON: each level's margin in the player's seat; NULL until they have played
    closed INTEGER NOT NULL DEFAULT 0 -- its shares are in the month's totals, and change no more
);

-- What the expert did after each history, so that a new release does the same.
CREATE TABLE daily_answers (
    day INTEGER NOT NULL REFERENCES daily_deals ON DELETE CASCADE,
    history BLOB NOT NULL, -- a digest
    action TEXT NOT NULL,
    PRIMARY KEY (day, history)
) WITHOUT ROWID;

CREATE TABLE daily_players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL UNIQUE,
    streak INTEGER NOT NULL DEFAULT 0, -- days in a row, up to the last that they finished
    last_day INTEGER NOT NULL DEFAULT 0
);

-- The communities where someone has asked for the daily deal: its boards list them, by this name.
CREATE TABLE daily_members (
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES daily_players ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (community, player)
) WITHOUT ROWID;
CREATE INDEX daily_members_by_player ON daily_members (player);

-- One a person and day. It outlives its table, which is opened again from `actions` if it closes early.
CREATE TABLE daily_tries (
    day INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES daily_players ON DELETE CASCADE,
    table_id INTEGER NOT NULL UNIQUE,
    actions TEXT NOT NULL, -- emptied when it is finished
    ranked INTEGER NOT NULL,
    margin INTEGER, -- NULL until it is finished
    PRIMARY KEY (day, player)
) WITHOUT ROWID;
CREATE INDEX daily_tries_by_player ON daily_tries (player, day);

-- How many have finished with each margin. It names nobody, so `forget` changes no one else's share.
CREATE TABLE daily_margins (
    day INTEGER NOT NULL REFERENCES daily_deals ON DELETE CASCADE,
    margin INTEGER NOT NULL,
    tries INTEGER NOT NULL,
    PRIMARY KEY (day, margin)
) WITHOUT ROWID;

-- Running totals of the closed days, so that no board reads the history. `month` is 202601.
CREATE TABLE daily_months (
    month INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES daily_players ON DELETE CASCADE,
    total INTEGER NOT NULL,
    days INTEGER NOT NULL,
    PRIMARY KEY (month, player)
) WITHOUT ROWID;
CREATE INDEX daily_months_by_player ON daily_months (player);

-- Who saw an open day's cards and was then forgotten, as a digest that goes when the day closes.
CREATE TABLE daily_spent (
    day INTEGER NOT NULL REFERENCES daily_deals ON DELETE CASCADE,
    mark BLOB NOT NULL,
    PRIMARY KEY (day, mark)
) WITHOUT ROWID;

-- Where a community wants the daily post.
CREATE TABLE daily_channels (
    community INTEGER PRIMARY KEY REFERENCES communities ON DELETE CASCADE,
    channel TEXT, -- NULL when it is the community itself, whose id can change
    topic TEXT NOT NULL,
    language TEXT NOT NULL
);

CREATE TABLE ladder (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    rung INTEGER NOT NULL DEFAULT 0, -- the highest won, from 1
    day INTEGER NOT NULL DEFAULT 0,
    winnings INTEGER NOT NULL DEFAULT 0 -- on that day, less the losses
);
