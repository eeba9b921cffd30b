-- Spectators who have asked for a table's next free chair, in the order of `id`.
CREATE TABLE next_chairs (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    channel TEXT NOT NULL,
    topic TEXT NOT NULL,
    UNIQUE (table_id, person)
);
CREATE INDEX next_chairs_by_person ON next_chairs (person);
CREATE INDEX next_chairs_by_community ON next_chairs (community);
