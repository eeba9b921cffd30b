CREATE TABLE lessons (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    game TEXT NOT NULL -- JSON: the options of the game that the lesson prepares for
);

-- What the review found in each person's latest hands. A row outlives its table.
CREATE TABLE reviewed_hands (
    person TEXT NOT NULL,
    table_id INTEGER NOT NULL,
    hand INTEGER NOT NULL,
    choices INTEGER NOT NULL,
    slips TEXT NOT NULL, -- JSON: the kind of each
    PRIMARY KEY (person, table_id, hand)
) WITHOUT ROWID;
