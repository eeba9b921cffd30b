-- A win on the ladder opens a room for every table, so the rung is part of a player's standing.
ALTER TABLE players ADD COLUMN rung INTEGER NOT NULL DEFAULT 0; -- the highest room won alone, from 1
ALTER TABLE players ADD COLUMN ladder_day INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN ladder_winnings INTEGER NOT NULL DEFAULT 0; -- on that day, less the losses
UPDATE players SET rung = ladder.rung, ladder_day = day, ladder_winnings = winnings FROM ladder WHERE player = id;
DROP TABLE ladder;

ALTER TABLE results ADD COLUMN opened TEXT; -- the room that the match opened
-- What it takes to void a result.
ALTER TABLE results ADD COLUMN forties INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN tutes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN sigma_change REAL NOT NULL DEFAULT 0;

ALTER TABLE people ADD COLUMN language TEXT; -- NULL follows their app
ALTER TABLE people ADD COLUMN taught INTEGER NOT NULL DEFAULT 0; -- they have played a lesson through
UPDATE people SET taught = 1 WHERE person IN
    (SELECT person FROM seats JOIN tables ON id = table_id WHERE kind = 'lesson' AND ending = 'played');
