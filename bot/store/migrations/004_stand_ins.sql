-- The steps of the match at which the computer moved for a person, so that no review blames them for it.
ALTER TABLE tables ADD COLUMN stood_in TEXT NOT NULL DEFAULT '[]';
