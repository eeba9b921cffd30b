-- Where a private chat has topics, the one that its person used last.
ALTER TABLE private_chats ADD COLUMN topic TEXT NOT NULL DEFAULT '';
