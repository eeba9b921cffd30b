ALTER TABLE tournaments RENAME COLUMN opened_at TO undated_since;
ALTER TABLE tournaments ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN swiss_rounds INTEGER;
ALTER TABLE tournaments ADD COLUMN match_days INTEGER NOT NULL DEFAULT 7;
ALTER TABLE tournaments ADD COLUMN zone TEXT;
ALTER TABLE tournaments ADD COLUMN planned_at REAL; -- as chosen; a check-in may move starts_at
ALTER TABLE tournaments ADD COLUMN asked_time TEXT NOT NULL DEFAULT ''; -- as typed, while a question is open
ALTER TABLE tournaments ADD COLUMN weekly INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN missed_weeks INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN round_ends_at REAL;
ALTER TABLE tournaments ADD COLUMN held_since REAL;
ALTER TABLE tournaments ADD COLUMN chat_lost INTEGER NOT NULL DEFAULT 0;
UPDATE tournaments SET planned_at = starts_at;

ALTER TABLE entrants ADD COLUMN here_at REAL;
ALTER TABLE entrants ADD COLUMN batch INTEGER NOT NULL DEFAULT 0; -- which message mentions them

ALTER TABLE pairings ADD COLUMN score TEXT; -- JSON: the games of home and away, then their points
ALTER TABLE pairings ADD COLUMN interruptions INTEGER NOT NULL DEFAULT 0;

-- Two who chose each other in a community's tournament. A pair has a row for each of them.
CREATE TABLE tournament_pairs (
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    person TEXT NOT NULL,
    other TEXT NOT NULL,
    paired_at REAL NOT NULL,
    PRIMARY KEY (community, person)
) WITHOUT ROWID;
