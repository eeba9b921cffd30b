-- In both tables `channel` is NULL where it is the community itself, whose id can change.
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    channel TEXT,
    topic TEXT NOT NULL,
    language TEXT NOT NULL,
    organiser TEXT,
    format TEXT NOT NULL,
    options TEXT NOT NULL, -- JSON
    stake INTEGER NOT NULL, -- each player's
    status TEXT NOT NULL,
    opened_at REAL NOT NULL,
    starts_at REAL,
    code TEXT UNIQUE,
    champion INTEGER NOT NULL DEFAULT 0, -- a team
    called_off TEXT,
    ended_at REAL
);
CREATE INDEX tournaments_by_community ON tournaments (community, ended_at);
CREATE INDEX tournaments_by_end ON tournaments (ended_at);

-- A row is a person. Their stake lies in the ledger's account -2 until the tournament ends.
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    person TEXT, -- NULL once they have been forgotten
    name TEXT NOT NULL,
    community INTEGER REFERENCES communities ON DELETE SET NULL,
    channel TEXT,
    topic TEXT,
    language TEXT NOT NULL,
    player INTEGER REFERENCES players ON DELETE SET NULL,
    stake INTEGER NOT NULL,
    wish INTEGER, -- the entrant whom they want for a partner
    checked_in INTEGER NOT NULL,
    team INTEGER NOT NULL, -- their place in the draw, from 1; 0 before it
    out TEXT,
    UNIQUE (tournament, person)
);
CREATE INDEX entrants_by_person ON entrants (person);
CREATE INDEX entrants_by_player ON entrants (player);
CREATE INDEX entrants_by_community ON entrants (community);

-- Whoever was removed may not sign up again.
CREATE TABLE kept_out_of_tournaments (
    person TEXT NOT NULL,
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    PRIMARY KEY (person, tournament)
) WITHOUT ROWID;
CREATE INDEX kept_out_by_tournament ON kept_out_of_tournaments (tournament);

-- `home`, `away` and `winner` are teams, or 0 for none.
CREATE TABLE pairings (
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round INTEGER NOT NULL,
    slot INTEGER NOT NULL,
    home INTEGER NOT NULL,
    away INTEGER NOT NULL,
    table_id INTEGER UNIQUE,
    replayed INTEGER NOT NULL,
    decision TEXT,
    winner INTEGER NOT NULL,
    margin INTEGER NOT NULL, -- the home team's points less the other's
    PRIMARY KEY (tournament, round, slot)
) WITHOUT ROWID;

-- They outlive their tournaments.
CREATE TABLE trophies (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    tournament INTEGER NOT NULL,
    mode TEXT NOT NULL,
    format TEXT NOT NULL,
    entrants INTEGER NOT NULL,
    won_at REAL NOT NULL,
    PRIMARY KEY (player, tournament)
) WITHOUT ROWID;
