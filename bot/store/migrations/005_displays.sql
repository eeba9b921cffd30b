-- A table belongs to no one chat. It shows in its displays, and each seat has the chat that it plays from.
CREATE TABLE displays (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    channel TEXT NOT NULL,
    topic TEXT NOT NULL,
    language TEXT NOT NULL,
    paused INTEGER NOT NULL DEFAULT 0,
    -- The public message, the hand that it shows, and how many such messages there have been.
    message TEXT,
    message_hand INTEGER NOT NULL DEFAULT 1,
    messages INTEGER NOT NULL DEFAULT 0,
    -- The message that calls the player in turn, and which turn that is.
    nudge TEXT,
    nudge_turn INTEGER,
    UNIQUE (table_id, community, channel, topic)
);
CREATE INDEX displays_by_community ON displays (community);
INSERT INTO displays
SELECT t.id, community, channel, topic, t.language, paused, board, board_hand, boards, nudge, nudge_turn
FROM tables t JOIN communities c ON c.id = community WHERE owner IS NULL;

ALTER TABLE seats ADD COLUMN community INTEGER REFERENCES communities ON DELETE SET NULL;
ALTER TABLE seats ADD COLUMN channel TEXT;
ALTER TABLE seats ADD COLUMN topic TEXT;
ALTER TABLE seats ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
CREATE INDEX seats_by_community ON seats (community) WHERE community IS NOT NULL;
UPDATE seats SET (community, channel, topic, language) =
    (SELECT community, channel, topic, language FROM tables WHERE id = table_id)
WHERE person IS NOT NULL;

-- Both follow from the displays and seats: a JSON list, and the platform whose absence stops the clock.
ALTER TABLE tables ADD COLUMN platforms TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tables ADD COLUMN waits_on TEXT NOT NULL DEFAULT '';
UPDATE tables SET (platforms, waits_on) =
    (SELECT json_array(platform), platform FROM communities WHERE id = community);

-- A person is now written with their platform, as in "discord:1234".
UPDATE seats SET person = (SELECT waits_on FROM tables WHERE id = table_id) || ':' || person;
UPDATE windows SET person = (SELECT waits_on FROM tables WHERE id = table_id) || ':' || person;
UPDATE players SET person = (SELECT platform FROM communities WHERE id = community) || ':' || person;
UPDATE tables SET host = waits_on || ':' || host;
UPDATE tables SET invited =
    (SELECT json_group_array(waits_on || ':' || nullif(value, '')) FROM json_each(invited))
WHERE invited != '[]' AND json_valid(invited);

ALTER TABLE tables DROP COLUMN channel;
ALTER TABLE tables DROP COLUMN topic;
ALTER TABLE tables DROP COLUMN language;
ALTER TABLE tables DROP COLUMN paused;
ALTER TABLE tables DROP COLUMN board;
ALTER TABLE tables DROP COLUMN board_hand;
ALTER TABLE tables DROP COLUMN boards;
ALTER TABLE tables DROP COLUMN nudge;
ALTER TABLE tables DROP COLUMN nudge_turn;
