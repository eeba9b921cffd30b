-- A tap reads only the live tickets of its own game and pace.
CREATE INDEX tickets_by_line ON tickets (mode, pace) WHERE stage IN ('waiting', 'asked');
-- Its person has been notified, once, that others wait for another game.
ALTER TABLE tickets ADD COLUMN told_of_other INTEGER NOT NULL DEFAULT 0;
