-- After a restore with no record of what followed, anyone may have seen the deal, so no new try is ranked.
ALTER TABLE daily_deals ADD COLUMN exposed INTEGER NOT NULL DEFAULT 0;

ALTER TABLE daily_channels ADD COLUMN hour INTEGER; -- in the community's time zone; NULL until it is chosen
ALTER TABLE daily_channels ADD COLUMN posted_day INTEGER NOT NULL DEFAULT 0;
UPDATE daily_channels SET posted_day = (SELECT coalesce(max(day), 0) FROM daily_deals WHERE closed);

-- Who has asked to be reminded of the daily deal, and their private chat.
CREATE TABLE daily_reminders (
    person TEXT PRIMARY KEY,
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    channel TEXT NOT NULL,
    topic TEXT NOT NULL,
    language TEXT NOT NULL,
    due_at REAL NOT NULL,
    unanswered INTEGER NOT NULL DEFAULT 0 -- reminders since they last played
) WITHOUT ROWID;
CREATE INDEX daily_reminders_by_time ON daily_reminders (due_at);
CREATE INDEX daily_reminders_by_community ON daily_reminders (community);
