-- People whom the bot may write to in private, and whether they want their hands there.
CREATE TABLE private_chats (
    platform TEXT NOT NULL,
    person TEXT NOT NULL,
    preferred INTEGER NOT NULL,
    PRIMARY KEY (platform, person)
) WITHOUT ROWID;
