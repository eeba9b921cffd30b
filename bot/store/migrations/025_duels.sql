-- Two people play the same three deals, each against the expert.
CREATE TABLE duels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE, -- the open club if theirs differ
    mode TEXT NOT NULL,
    code TEXT UNIQUE, -- of a challenge to whoever joins with it
    status TEXT NOT NULL,
    opened_at REAL NOT NULL,
    ended_at REAL
);
CREATE INDEX duels_by_community ON duels (community);
CREATE INDEX duels_by_end ON duels (ended_at, opened_at);

-- Side 0 is the challenger. The chat is where they are told of the duel.
CREATE TABLE duel_sides (
    duel INTEGER NOT NULL REFERENCES duels ON DELETE CASCADE,
    side INTEGER NOT NULL,
    person TEXT NOT NULL,
    name TEXT NOT NULL, -- '' until they answer, if the bot had never met them
    community INTEGER REFERENCES communities ON DELETE SET NULL,
    channel TEXT NOT NULL,
    topic TEXT NOT NULL,
    language TEXT NOT NULL,
    PRIMARY KEY (duel, side)
) WITHOUT ROWID;
CREATE INDEX duel_sides_by_person ON duel_sides (person);
CREATE INDEX duel_sides_by_community ON duel_sides (community);

CREATE TABLE duel_deals (
    deal INTEGER PRIMARY KEY AUTOINCREMENT,
    duel INTEGER NOT NULL REFERENCES duels ON DELETE CASCADE,
    record TEXT NOT NULL,
    seed TEXT NOT NULL -- of the expert's luck
);
CREATE INDEX duel_deals_by_duel ON duel_deals (duel);

-- What the expert did after each history, so that both sides get the same answer.
CREATE TABLE duel_answers (
    deal INTEGER NOT NULL REFERENCES duel_deals ON DELETE CASCADE,
    history BLOB NOT NULL, -- a digest
    action TEXT NOT NULL,
    PRIMARY KEY (deal, history)
) WITHOUT ROWID;

-- A try outlives its table, which is opened again from `actions` if it closes early.
CREATE TABLE duel_tries (
    deal INTEGER NOT NULL REFERENCES duel_deals ON DELETE CASCADE,
    side INTEGER NOT NULL,
    table_id INTEGER NOT NULL UNIQUE,
    actions TEXT NOT NULL DEFAULT '',
    margin INTEGER, -- NULL until it is finished
    PRIMARY KEY (deal, side)
) WITHOUT ROWID;

-- The head-to-head, which outlives the duels: a row for each of the two.
CREATE TABLE duel_scores (
    person TEXT NOT NULL,
    other TEXT NOT NULL,
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    duels INTEGER NOT NULL,
    PRIMARY KEY (person, other, community)
) WITHOUT ROWID;
CREATE INDEX duel_scores_by_other ON duel_scores (other);
CREATE INDEX duel_scores_by_community ON duel_scores (community);
