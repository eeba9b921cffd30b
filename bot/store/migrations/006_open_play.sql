-- The open club: the community of the matches whose people belong to several. It has no chips.
INSERT INTO communities (id, platform, external, chips, greeted) VALUES (-1, 'club', 'open', 0, 1);
ALTER TABLE communities ADD COLUMN open_play INTEGER NOT NULL DEFAULT 1;
ALTER TABLE communities ADD COLUMN house TEXT NOT NULL DEFAULT '[]'; -- its usual house rules

ALTER TABLE tables ADD COLUMN house TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tables ADD COLUMN kind TEXT NOT NULL DEFAULT 'friendly';
ALTER TABLE tables ADD COLUMN event INTEGER;
ALTER TABLE tables ADD COLUMN code TEXT;
ALTER TABLE tables ADD COLUMN reminded INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN removed TEXT NOT NULL DEFAULT '[]'; -- guests whom the host has sent away
ALTER TABLE tables ADD COLUMN lead REAL NOT NULL DEFAULT 0; -- it may act this long before its deadline
UPDATE tables SET lead = 86400 / 5 WHERE pace = 'slow' AND ending IS NULL; -- its reminder
-- A match alone against computers has no clock from now on, so a turn's time running out would close it.
UPDATE tables SET deadline = armed_at + 86400
WHERE ending IS NULL AND round(deadline - armed_at) = CASE pace WHEN 'quick' THEN 30 WHEN 'normal' THEN 90 END
    AND (SELECT count(*) FROM seats WHERE table_id = id AND level IS NULL) = 1;
CREATE UNIQUE INDEX tables_by_code ON tables (code) WHERE code IS NOT NULL;

ALTER TABLE seats ADD COLUMN choices TEXT NOT NULL DEFAULT '{}'; -- a copy of the person's
ALTER TABLE seats ADD COLUMN stake_agreed INTEGER;
ALTER TABLE seats ADD COLUMN said TEXT;
ALTER TABLE seats ADD COLUMN said_at INTEGER;
ALTER TABLE seats ADD COLUMN next_card TEXT;

-- What a person has chosen for themselves.
CREATE TABLE people (
    person TEXT PRIMARY KEY,
    use_name INTEGER,
    alias TEXT NOT NULL,
    words_only INTEGER NOT NULL DEFAULT 0,
    plays_forced INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

-- Those who asked for reminders, and the private chat where they get them.
CREATE TABLE reminders (
    person TEXT PRIMARY KEY,
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    channel TEXT NOT NULL,
    topic TEXT NOT NULL,
    language TEXT NOT NULL,
    refused INTEGER NOT NULL DEFAULT 0 -- the chat would not take one, and they have yet to be told
) WITHOUT ROWID;
CREATE INDEX reminders_by_community ON reminders (community);

-- Those whom the owner has barred from play across communities.
CREATE TABLE barred (person TEXT PRIMARY KEY) WITHOUT ROWID;

-- Where a platform names people in commands by a username only.
CREATE TABLE usernames (
    platform TEXT NOT NULL,
    person TEXT NOT NULL,
    username TEXT NOT NULL,
    PRIMARY KEY (platform, person),
    UNIQUE (platform, username)
) WITHOUT ROWID;

-- Messages that the bot posts by itself. One is owed a showing while `shown` is behind `version`.
CREATE TABLE bulletins (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    person TEXT NOT NULL, -- whom it is for; '' for the whole chat
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    channel TEXT NOT NULL,
    topic TEXT NOT NULL,
    language TEXT NOT NULL,
    kept INTEGER NOT NULL, -- whether it is edited later; if not, the row goes once it is posted
    message TEXT,
    version INTEGER NOT NULL DEFAULT 1,
    shown INTEGER NOT NULL DEFAULT 0,
    UNIQUE (kind, subject, person, community, channel, topic)
);
CREATE INDEX bulletins_owed ON bulletins (id) WHERE shown < version;
CREATE INDEX bulletins_by_community ON bulletins (community);
