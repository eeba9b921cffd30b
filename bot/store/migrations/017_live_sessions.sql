-- Each person's one link to the live table, or the session that it was exchanged for.
CREATE TABLE live_sessions (
    person TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    locale TEXT,
    digest BLOB NOT NULL UNIQUE,  -- the SHA-256 of the secret
    is_link INTEGER NOT NULL,
    expires_at REAL NOT NULL
);
