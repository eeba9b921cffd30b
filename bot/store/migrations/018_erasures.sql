-- Whom `forget` has erased, so that going back to a copy can erase them again. `mark` is a hash of the id.
CREATE TABLE erasures (
    mark TEXT PRIMARY KEY,
    times INTEGER NOT NULL
) WITHOUT ROWID;

-- Those in `barred` whom the owner keeps out of all play, in their own chats too.
CREATE TABLE barred_everywhere (person TEXT PRIMARY KEY) WITHOUT ROWID;
