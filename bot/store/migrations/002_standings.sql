-- A person in one community. Their name and id are here and nowhere else in the standings.
-- AUTOINCREMENT, so that nobody inherits the transfers of a player who was forgotten.
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    chips INTEGER NOT NULL DEFAULT 0 CHECK (chips >= 0), -- changed by transfers only
    claimed_day INTEGER NOT NULL DEFAULT 0, -- days count from 1970, in UTC
    points INTEGER NOT NULL DEFAULT 0,
    solo_day INTEGER NOT NULL DEFAULT 0,
    solo_points INTEGER NOT NULL DEFAULT 0,
    rated_season INTEGER NOT NULL DEFAULT 0, -- the season of the next three
    rated INTEGER NOT NULL DEFAULT 0,
    mu REAL NOT NULL DEFAULT 0,
    sigma REAL NOT NULL DEFAULT 0,
    streak INTEGER NOT NULL DEFAULT 0,
    best_streak INTEGER NOT NULL DEFAULT 0,
    forties INTEGER NOT NULL DEFAULT 0,
    tutes INTEGER NOT NULL DEFAULT 0,
    UNIQUE (person, community)
);
CREATE INDEX players_by_chips ON players (community, chips DESC);

-- The ledger. An entry takes from one account what it gives to another, so each one balances.
-- An account is a player's id, 0 for the bank, or -1 for the stakes that lie on tables.
CREATE TABLE transfers (
    id INTEGER PRIMARY KEY,
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    source INTEGER NOT NULL,
    target INTEGER NOT NULL CHECK (target != source),
    amount INTEGER NOT NULL CHECK (amount > 0),
    reason TEXT NOT NULL,
    table_id INTEGER,
    at REAL NOT NULL
);
CREATE INDEX transfers_by_community ON transfers (community);

CREATE TRIGGER transfers_move_chips AFTER INSERT ON transfers BEGIN
    SELECT RAISE(ABORT, 'a transfer names an account that its community does not have')
    WHERE (NEW.source > 0) + (NEW.target > 0)
        != (SELECT count(*) FROM players WHERE id IN (NEW.source, NEW.target) AND +community = NEW.community);
    UPDATE players SET chips = chips - NEW.amount WHERE id = NEW.source;
    UPDATE players SET chips = chips + NEW.amount WHERE id = NEW.target;
END;

-- Stakes of the matches in progress.
CREATE TABLE stakes (
    table_id INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    player INTEGER REFERENCES players ON DELETE SET NULL,
    amount INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX stakes_by_player ON stakes (player);

-- Settled matches, in order. They outlive their tables, and `table_id` keeps one from being settled twice.
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL UNIQUE,
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    mode TEXT NOT NULL,
    room TEXT NOT NULL,
    seats TEXT NOT NULL, -- a letter each: p for a person, c for a computer
    stake INTEGER NOT NULL DEFAULT 0,
    limited TEXT, -- the rule against farming that held something back
    ended_at REAL NOT NULL
);
CREATE INDEX matches_by_community ON matches (community);

CREATE TABLE results (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    season INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    won INTEGER NOT NULL,
    points INTEGER NOT NULL,
    total_points INTEGER NOT NULL,
    chips INTEGER NOT NULL, -- the prize less the stake
    rating INTEGER, -- afterwards; NULL if the match was not rated
    rating_change INTEGER NOT NULL,
    PRIMARY KEY (player, match)
) WITHOUT ROWID;
CREATE INDEX results_by_match ON results (match);
CREATE INDEX results_rated ON results (player, season, match, rating) WHERE rating IS NOT NULL;

-- Running totals, so that no board ever reads the history. `month` is 202601, or 0 for the whole season.
CREATE TABLE scores (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    month INTEGER NOT NULL,
    season INTEGER NOT NULL,
    measure TEXT NOT NULL,
    community INTEGER NOT NULL,
    provisional INTEGER NOT NULL,
    figure INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    PRIMARY KEY (player, month, season, measure)
) WITHOUT ROWID;
CREATE INDEX scores_in_order ON scores (community, season, month, measure, provisional, figure DESC, player, matches);

CREATE TABLE partners (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    partner INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    wins INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    PRIMARY KEY (player, partner)
) WITHOUT ROWID;
CREATE INDEX partners_by_partner ON partners (partner);

-- How often each set of players has met today.
CREATE TABLE meetings (
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    day INTEGER NOT NULL,
    players TEXT NOT NULL,
    matches INTEGER NOT NULL,
    PRIMARY KEY (community, day, players)
) WITHOUT ROWID;

-- Seasons that are over.
CREATE TABLE seasons (
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    number INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    PRIMARY KEY (community, number)
) WITHOUT ROWID;
